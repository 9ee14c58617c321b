use memo_dp::memo_dp;

#[memo_dp(n in 0..9, n in 0..5)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: remove one
// Edit: «, n in 0..5» to «»
// Then: f(3) == 6
