use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    dbg!(range_query!((0..n).map(|k| f(k) + 1).max())).unwrap_or(0)
}

fn main() {
    f(1);
}

// Advice: bind its result with a `let` first
// Edit: «dbg!(range_query!((0..n).map(|k| f(k) + 1).max()))» to «let most = range_query!((0..n).map(|k| f(k) + 1).max()); dbg!(most)»
// Then: f(4) == 4
