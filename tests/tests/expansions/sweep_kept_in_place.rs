#[memo_dp(n in 0..=1000, bottom_up, keep)]
fn halvings(n: usize) -> u32 {
    if n < 2 { 0 } else { halvings(n / 2) + 1 }
}
