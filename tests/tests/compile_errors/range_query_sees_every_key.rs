use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(left: usize, i: usize) -> usize {
    if i == 0 { return usize::from(left == 0); }
    range_query!((0..=left.min(3)).map(|x| f(left - x, i - 1)).sum())
}

fn main() {
    f(4, 2);
}

// Advice: let `k` be the new key itself
// Edit: «(0..=left.min(3)).map(|x| f(left - x, i - 1))» to «(left - left.min(3)..=left).map(|k| f(k, i - 1))»
// Then: f(4, 2) == 3
