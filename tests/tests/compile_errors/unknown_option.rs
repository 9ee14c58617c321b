use memo_dp::memo_dp;

#[memo_dp(size = 100)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// No advice.
