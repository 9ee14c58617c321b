use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, bottom_up)]
fn f(ends: &[usize], n: usize) -> usize {
    let last = ends[n];
    monotone!((0..last).map(|k| f(ends, k) + (n - k).pow(2)).min()).unwrap_or(0)
}

fn main() {
    f(&[0, 1, 1], 2);
}

// Advice: let an end of the range show it
// Edit: «0..last» to «0..last.min(n)»
// Then: f(&[0, 1, 1], 2) == 4
