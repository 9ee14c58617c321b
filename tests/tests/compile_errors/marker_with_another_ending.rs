use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    range_query!((0..n).filter(|&k| f(k) % 2 == 0).count())
}

fn main() {
    f(4);
}

// Advice: end the chain with one of those
// Edit: «.count()» to «.map(|_| 1).sum()»
// Then: f(4) == 1
