use memo_dp::{memo_dp, monotone};

#[memo_dp(to in 0..=to, bottom_up)]
fn f(at: &[u64], to: usize) -> u64 {
    monotone!((1..=to).map(|d| f(at, to - d) + (at[to] - at[to - d]).pow(2) + 50).min()).unwrap_or(0)
}

fn main() {
    assert_eq!(f(&[0, 1, 2, 3, 20, 40, 60], 6), 1298);
}

// Advice: turn a length into a key
// Edit: «(1..=to).map(|d|» to «(0..to).map(|k|»
// Edit: «to - d» to «k»
