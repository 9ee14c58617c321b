#[memo_dp(parts in 1..=parts, end in 0..=end, bottom_up)]
fn least(sums: &[u64], parts: usize, end: usize) -> u64 {
    if parts == 1 {
        return sums[end].pow(2);
    }
    monotone!((0..=end).map(|k| least(sums, parts - 1, k) + (sums[end] - sums[k]).pow(2)).min()).unwrap()
}
