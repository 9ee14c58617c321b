use memo_dp::{memo_dp, monotone};

#[memo_dp]
fn f(n: usize) -> usize {
    monotone!((0..n).map(|k| f(k) + (n - k).pow(2)).min()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: add `bottom_up`, and give each key a range
// Edit: «#[memo_dp]» to «#[memo_dp(n in 0..=n, bottom_up)]»
// Then: f(40) == 40
