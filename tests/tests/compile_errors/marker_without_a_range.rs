use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(a: &[usize], n: usize) -> usize {
    range_query!(a[..n].iter().map(|&k| f(a, k) + 1).max()).unwrap_or(0)
}

fn main() {
    f(&[0, 1], 2);
}

// Advice: write `(a..b).map(|k| ..).min()` or its like
// Edit: «a[..n].iter().map(|&k| f(a, k)» to «(0..n).map(|k| f(a, a[k])»
// Then: f(&[0, 1], 2) == 2
