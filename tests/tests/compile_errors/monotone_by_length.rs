use memo_dp::{memo_dp, monotone};

#[memo_dp(start in 0..=8, len in 0..=8, bottom_up)]
fn f(start: usize, len: usize) -> usize {
    monotone!((1..len).map(|k| f(start, k) + f(start + k, len - k) + len).min()).unwrap_or(0)
}

fn main() {
    f(0, 8);
}

// Advice: let the function's only keys be the two ends
// Edit: «(1..len).map(|k| f(start, k) + f(start + k, len - k) + len)» to «(start + 1..len).map(|k| f(start, k) + f(k, len) + len - start)»
// Edit: «len» to «end»
// Then: f(0, 8) == 24
