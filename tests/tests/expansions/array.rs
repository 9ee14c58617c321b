/// Ranges: an array. The second is a closure, which makes it a triangle.
#[memo_dp(n in 0..=n, k in |n| 0..=n)]
fn choose(n: usize, k: usize) -> u64 {
    if k == 0 || k == n { 1 } else { choose(n - 1, k - 1) + choose(n - 1, k) }
}
