use memo_dp::memo_dp;

#[memo_dp]
fn f(best: &std::sync::atomic::AtomicU32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(best, n - 1) + 2 }
}

fn main() {}

// Advice: pass what it holds by value
// Edit: «&std::sync::atomic::AtomicU32» to «u32»
// Then: f(1, 3) == 6
// Advice: `ignore(best)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(best))]»
// Then: f(&1.into(), 3) == 6
