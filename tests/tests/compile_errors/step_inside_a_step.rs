use memo_dp::memo_dp;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { memo_dp::step!((), 1 + memo_dp::step!((), f(n - 1))) }
}

fn main() {
    f(1);
}
