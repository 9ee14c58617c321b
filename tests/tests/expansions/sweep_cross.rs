/// Each call moves one key: a cell reads its row and its column.
#[memo_dp(l in 0..=r, r in |l| l..=r, bottom_up)]
fn splits(l: usize, r: usize) -> usize {
    (l + 1..r).map(|k| splits(l, k) + splits(k, r) + r - l).min().unwrap_or(0)
}
