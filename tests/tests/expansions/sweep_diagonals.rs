/// A stencil that reads its own row. The hints let the optimiser drop base cases and bounds checks.
#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn lcs(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return 0;
    }
    let both = lcs(a, b, i - 1, j - 1) + u32::from(a[i - 1] == b[j - 1]);
    both.max(lcs(a, b, i - 1, j)).max(lcs(a, b, i, j - 1))
}
