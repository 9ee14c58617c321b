use memo_dp::{memo_dp, monotone};

#[memo_dp(n in 0..=n, bottom_up)]
fn f(n: usize, odd: bool) -> usize {
    monotone!((0..n).map(|k| f(k, !odd) + (n - k).pow(2)).min()).unwrap_or(9 * usize::from(odd))
}

fn main() {
    f(4, false);
}

// Advice: write a function of a group for each of its values
// Edit: «#[memo_dp(n in 0..=n, bottom_up)]\nfn f(n: usize, odd: bool)» to «#[memo_dp] mod m { use super::*;\n#[memo_dp(n in 0..=n)] fn g(n: usize) -> usize { monotone!((0..n).map(|k| f(k) + (n - k).pow(2)).min()).unwrap_or(9) }\n#[memo_dp(n in 0..=n, bottom_up)] pub fn f(n: usize)»
// Edit: «f(k, !odd)» to «g(k)»
// Edit: «9 * usize::from(odd))» to «0) }»
// Edit: «f(4, false)» to «m::f(4)»
// Then: (m::f(40), m::f(41)) == (40, 43)
