#[memo_dp(r in 0..=r, c in 0..=c, bottom_up)]
fn cheapest(grid: &[Vec<u32>], r: usize, c: usize) -> u32 {
    let above = (r > 0).then(|| cheapest(grid, r - 1, c));
    let left = (c > 0).then(|| cheapest(grid, r, c - 1));
    grid[r][c] + above.into_iter().chain(left).min().unwrap_or(0)
}
