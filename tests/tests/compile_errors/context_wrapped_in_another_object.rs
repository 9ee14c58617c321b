use memo_dp::memo_dp;

#[memo_dp(context(v))]
fn f(v: &dyn Fn() -> u32, n: u32) -> u32 {
    if n == 0 { v() } else { f(&v, n - 1) }
}

fn main() {}
