use memo_dp::memo_dp;

#[memo_dp(k in |n| 0..n, n in 0..9)]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) + 2 }
}

fn main() {}

// Advice: stand earlier
// Edit: «k in |n| 0..n, n in 0..9» to «n in 0..9, k in |n| 0..n»
// Then: f(1, 3) == 6
