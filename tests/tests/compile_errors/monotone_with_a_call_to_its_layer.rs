use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, bottom_up)]
fn f(n: usize) -> usize {
    if n == 0 { return 0; }
    monotone!((0..n).map(|k| f(k) + (n - k).pow(2)).min()).unwrap().min(f(n - 1) + 1)
}

fn main() {
    f(4);
}

// Advice: make that one of the chain's candidates
// Edit: «.min(f(n - 1) + 1)» to «»
// Then: f(40) == 40

// Advice: or remove the marker
// Edit: «monotone!(» to «(»
// Then: f(40) == 40
