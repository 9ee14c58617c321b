use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    range_query!((0..n).map(|k| f(k) + 1).max().unwrap_or(0))
}

fn main() {
    f(4);
}

// Advice: close it after `max`
// Edit: «.max().unwrap_or(0))» to «.max()).unwrap_or(0)»
// Then: f(4) == 4
