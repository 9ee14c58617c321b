use memo_dp::memo_dp;

enum Side {
    A,
    B,
}

#[memo_dp(n in 0..9, side in Side::A..=Side::B)]
fn f(side: Side, n: u32) -> u32 {
    if n == 0 { 0 } else { f(side, n - 1) + 2 }
}

fn main() {}

// No advice.
