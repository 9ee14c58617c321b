/// Threads share tiles of the anti-diagonals.
#[memo_dp(x in 0..=x, y in 0..=y, parallel)]
fn paths(x: u32, y: u32) -> f64 {
    if x == 0 || y == 0 { 1.0 } else { (paths(x - 1, y) + paths(x, y - 1)) / 2.0 }
}
