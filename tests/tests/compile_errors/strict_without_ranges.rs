use memo_dp::memo_dp;

#[memo_dp(strict)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: `n in 0..=n`
// Edit: «(strict» to «(n in 0..=n, strict»
// Then: f(3) == 6
