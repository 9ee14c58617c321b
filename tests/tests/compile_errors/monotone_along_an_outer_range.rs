use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, parts in |n| 0..=n, bottom_up)]
fn f(n: usize, parts: usize) -> usize {
    if parts == 0 { return n * n; }
    monotone!((0..=n).map(|k| f(k, parts - 1) + (n - k).pow(2)).min()).unwrap()
}

fn main() {
    f(4, 1);
}

// Advice: give it a range of its own
// Edit: «|n| 0..=n» to «0..=parts»
// Then: f(4, 1) == 8
