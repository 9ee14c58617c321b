use memo_dp::memo_dp;

#[memo_dp(keep, n in 0..=n)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: use a constant
// Edit: «..=n» to «..9»
// Then: f(3) == 6
