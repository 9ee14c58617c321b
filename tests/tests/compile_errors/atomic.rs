use memo_dp::memo_dp;

#[memo_dp]
fn f(best: &std::sync::atomic::AtomicU32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(best, n - 1) }
}

fn main() {}
