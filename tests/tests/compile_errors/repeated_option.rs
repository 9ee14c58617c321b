use memo_dp::memo_dp;

#[memo_dp(keep, keep)]
fn f(n: u32) -> u32 {
    if n == 0 { 0 } else { f(n - 1) + 2 }
}

fn main() {
    f(1);
}

// Advice: write it once
// Edit: «keep, » to «»
// Then: f(3) == 6
