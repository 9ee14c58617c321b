use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    range_query!((0..n).fold(0, |sum, k| sum + f(k) + 1))
}

fn main() {
    f(4);
}

// Advice: make the terms first
// Edit: «fold(0, |sum, k| sum + f(k) + 1)» to «map(|k| f(k) + 1).fold(0, |a, b| a + b)»
// Then: f(4) == 15
