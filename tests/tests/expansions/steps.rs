/// The handle holds the body twice: to solve, and to trace.
#[memo_dp(handle = table, steps = u32)]
fn halvings(n: u32) -> u32 {
    if n == 0 { 0 } else { step!(n, 1 + halvings(n / 2)) }
}
