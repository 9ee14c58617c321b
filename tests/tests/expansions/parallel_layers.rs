/// No cell reads its own layer, so threads share each one.
#[memo_dp(k in 0..=k, n in 0..=n, parallel)]
fn cuts(k: usize, n: usize) -> u64 {
    if k == 0 { 1 } else { (0..n).map(|last| cuts(k - 1, last)).sum() }
}
