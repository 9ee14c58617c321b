#[memo_dp(n in 0..=1000, bottom_up, keep)]
fn hops(n: usize) -> u32 {
    if n < 2 { 0 } else { hops(next(n)) + 1 }
}
