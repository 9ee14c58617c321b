use memo_dp::memo_dp;

#[memo_dp(n in 0..9)]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) + 2 }
}

fn main() {
    f(1, 1);
}

// Advice: add `k in a..=b`
// Edit: «0..9» to «0..9, k in 0..=9»
// Then: f(1, 3) == 6
// Advice: remove the ranges
// Edit: «n in 0..9» to «»
// Then: f(1, 3) == 6
