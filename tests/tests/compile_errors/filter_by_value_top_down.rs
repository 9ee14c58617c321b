use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(a: &[u32], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    f(&[3, 1, 2, 4], 3);
}

// Advice: add `bottom_up`, and give each key a range
// Edit: «#[memo_dp]» to «#[memo_dp(i in 0..a.len(), bottom_up)]»
// Then: f(&[3, 1, 2, 4], 3) == 3
