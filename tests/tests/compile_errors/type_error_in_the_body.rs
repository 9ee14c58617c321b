use memo_dp::memo_dp;

#[memo_dp(n in 0..9, bottom_up, handle = table)]
fn f(n: u32) -> u32 {
    if n == 0 { "none" } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// No advice.
