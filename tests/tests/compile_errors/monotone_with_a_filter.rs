use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, bottom_up)]
fn f(n: usize) -> usize {
    monotone!((0..n).filter(|k| n - k < 9).map(|k| f(k) + (n - k).pow(2)).min()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: do without `filter`, by changing the range
// Edit: «(0..n).filter(|k| n - k < 9)» to «(n.saturating_sub(8)..n)»
// Then: f(40) == 40
