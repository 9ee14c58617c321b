#[memo_dp(i in 0..a.len(), bottom_up)]
fn longest(a: &[u32], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| longest(a, k)).max()).unwrap_or(0)
}
