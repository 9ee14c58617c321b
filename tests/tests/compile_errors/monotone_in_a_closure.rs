use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, bottom_up)]
fn f(n: usize) -> usize {
    let least = || monotone!((0..n).map(|k| f(k) + (n - k).pow(2)).min()).unwrap_or(0);
    least()
}

fn main() {
    f(4);
}

// Advice: write it out in the body
// Edit: «|| » to «»
// Edit: «least()» to «least»
// Then: f(40) == 40
