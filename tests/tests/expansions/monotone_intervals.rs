#[memo_dp(l in 0..r, r in |l| l + 1..=r, bottom_up)]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let halves = monotone!((l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r)).min());
    halves.map_or(0, |halves| halves + sums[r] - sums[l])
}
