/// The direction is known, but not the distance.
#[memo_dp(n in 0..=n, bottom_up)]
fn partitions(n: usize) -> u64 {
    if n < 2 { 1 } else { partitions(n - 2) + partitions(n / 2) }
}
