#[memo_dp(i in 0..=most.len(), left in 0..=left, bottom_up)]
fn ways(most: &[usize], i: usize, left: usize) -> u64 {
    let Some(&taken) = most.get(i) else { return u64::from(left == 0) };
    range_query!((left.saturating_sub(taken)..=left).map(|k| ways(most, i + 1, k)).sum())
}
