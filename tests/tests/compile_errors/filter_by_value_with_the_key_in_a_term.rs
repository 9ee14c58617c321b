use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[u32], i: usize) -> u32 {
    range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| f(a, k) + a[i]).max()).unwrap_or(a[i])
}

fn main() {
    f(&[3, 1, 2, 4], 3);
}

// Advice: add what depends on `i` outside the marker
// Edit: « + a[i]).max()).unwrap_or(a[i])» to «).max()).unwrap_or(0) + a[i]»
// Then: f(&[3, 1, 2, 4], 3) == 7
