use memo_dp::memo_dp;
use rayon::prelude::*;

#[memo_dp]
fn f(n: u32) -> u32 {
    if n == 0 { 1 } else { (0..n).into_par_iter().map(|k| f(k)).sum() }
}

fn main() {
    assert_eq!(f(31), 1 << 30);
}

// Advice: use a plain iterator
// Edit: «into_par_iter» to «into_iter»
// Advice: add `parallel`
// Edit: «into_par_iter» to «into_iter»
// Edit: «#[memo_dp]» to «#[memo_dp(n in 0..=n, parallel)]»
