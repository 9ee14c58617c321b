use memo_dp::memo_dp;

macro_rules! first {
    ($pair:expr) => { $pair.0 };
}

#[derive(Clone, Copy)]
struct Pair(u32);

#[memo_dp]
fn f(k: Pair, n: u32) -> u32 {
    first! { k };
    if n == 0 { 0 } else { f(k, n - 1) + k.0 }
}

fn main() {
    assert_eq!(f(Pair(2), 3), 6);
}

// Advice: write `context(k)`
// Edit: «#[memo_dp]» to «#[memo_dp(context(k))]»
