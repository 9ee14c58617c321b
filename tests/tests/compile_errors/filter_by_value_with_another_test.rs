use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[u32], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] < a[i] && k % 2 == 0).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    f(&[1, 2, 6, 7], 3);
}

// Advice: give any other test a `filter` of its own
// Edit: « && k % 2» to «).filter(|k| k % 2»
// Then: f(&[1, 2, 6, 7], 3) == 3
