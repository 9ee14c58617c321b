use memo_dp::{Kept, memo_dp};

struct Stairs {
    memo: Kept,
    top: u32,
}

#[memo_dp(keep = stairs.memo, at in 0..stairs.top)]
fn height(stairs: &Stairs, at: u32) -> u32 {
    if at == 0 { 0 } else { height(stairs, at - 1) + 1 }
}

fn main() {}

// No advice.
