use memo_dp::memo_dp;

#[memo_dp(context(k))]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) }
}

fn main() {}
