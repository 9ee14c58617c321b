use memo_dp::memo_dp;

#[memo_dp(keep)]
fn f(items: &[u32], n: u32) -> u32 {
    if n == 0 { 0 } else { f(items, n - 1) }
}

fn main() {}
