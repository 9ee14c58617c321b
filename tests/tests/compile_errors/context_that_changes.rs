use memo_dp::memo_dp;

#[memo_dp(context(k))]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) + 2 }
}

fn main() {}

// Advice: pass it on unchanged
// Edit: «k + 1» to «k»
// Then: f(1, 3) == 6
// Advice: take it out of `context`
// Edit: «context(k)» to «»
// Then: f(1, 3) == 6
