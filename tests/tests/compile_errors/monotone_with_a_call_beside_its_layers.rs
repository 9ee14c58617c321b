use memo_dp::{memo_dp, monotone};

#[memo_dp(parts in 0..=parts, n in 0..=n, bottom_up)]
fn f(parts: usize, n: usize) -> usize {
    if parts == 0 { return n * n; }
    let cost = |parts: usize, k: usize| f(parts, k) + (n - k).pow(2);
    let shorter = if n > 0 { f(parts, n - 1) + n } else { 0 };
    monotone!((0..=n).map(|k| cost(parts - 1, k)).min()).unwrap().min(shorter)
}

fn main() {
    f(1, 4);
}

// Advice: or remove the marker
// Edit: «monotone!(» to «(»
// Then: f(1, 4) == 8
