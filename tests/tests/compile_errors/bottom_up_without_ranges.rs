use memo_dp::memo_dp;

#[memo_dp(bottom_up)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: `n in 0..=n`
// Edit: «(bottom_up» to «(n in 0..=n, bottom_up»
// Then: f(3) == 6
