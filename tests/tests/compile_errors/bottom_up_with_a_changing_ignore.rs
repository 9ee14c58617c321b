use memo_dp::memo_dp;

#[memo_dp(n in 0..9, ignore(k), bottom_up)]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) + 2 }
}

fn main() {}

// Advice: pass it on unchanged
// Edit: «k + 1» to «k»
// Then: f(1, 3) == 6
// Advice: remove `bottom_up`
// Edit: «, bottom_up» to «»
// Then: f(1, 3) == 6
