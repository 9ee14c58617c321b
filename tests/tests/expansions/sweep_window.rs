/// One key: a single loop. The closure written out answers any call that the loop cannot.
#[memo_dp(n in 0..=n, bottom_up)]
fn fib(n: usize) -> u64 {
    if n < 2 { 1 } else { fib(n - 1) + fib(n - 2) }
}
