use memo_dp::memo_dp;

#[memo_dp(n = 0..9)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: `n in a..b`
// Edit: «n = 0» to «n in 0»
// Then: f(3) == 6
