/// A stencil that never reads its own row.
#[memo_dp(n in 0..=n, k in 0..=k, bottom_up)]
fn choose(n: usize, k: usize) -> u64 {
    if k == 0 || n == 0 { u64::from(k == 0) } else { choose(n - 1, k - 1) + choose(n - 1, k) }
}
