#[memo_dp(to in 0..=to, bottom_up)]
fn leaps(h: &[u64], to: usize) -> u64 {
    monotone!((0..to).map(|k| leaps(h, k) + (h[to] - h[k]).pow(2) + 9).min()).unwrap_or(0)
}
