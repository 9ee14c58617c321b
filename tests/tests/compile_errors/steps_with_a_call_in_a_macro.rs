use memo_dp::memo_dp;

#[memo_dp(handle = table, steps = ())]
fn f(n: u32) -> u32 {
    macro_rules! less {
        () => { f(n - 2) };
    }
    if n < 2 { 0 } else { memo_dp::step!((), f(n - 1) + less!()) }
}

fn main() {
    f(1);
}
