use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    range_query!((0..n).rev().map(|k| f(k) + 1).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: do without `rev`
// Edit: «.rev()» to «»
// Then: f(4) == 4
