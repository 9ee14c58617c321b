use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[u32], i: usize) -> u32 {
    1 + range_query!((0..i).filter_map(|k| (a[k] < a[i]).then(|| f(a, k))).max()).unwrap_or(0)
}

fn main() {
    f(&[3, 1, 2, 4], 3);
}

// Advice: give a test such as `a[k] < a[i]` a `filter` of its own before a `map`
// Edit: «filter_map(|k| (a[k] < a[i]).then(|| f(a, k)))» to «filter(|&k| a[k] < a[i]).map(|k| f(a, k))»
// Then: f(&[3, 1, 2, 4], 3) == 3
