use memo_dp::memo_dp;

#[memo_dp(n in |k| 0..k)]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k, n - 1) + 2 }
}

fn main() {}

// Advice: just use it in the range
// Edit: «|k| » to «»
// Then: f(1, 3) == 6
