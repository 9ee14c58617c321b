use memo_dp::memo_dp;

#[memo_dp(handle = table, ignore(k))]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k + 1, n - 1) + 2 }
}

fn main() {}

// Advice: remove one
// Edit: «, ignore(k)» to «»
// Then: f(1, 3) == 6
// Advice: remove one
// Edit: «handle = table, » to «»
// Then: f(1, 3) == 6
