use memo_dp::memo_dp;

#[memo_dp(n in 0..9, x in 0..1)]
fn f(x: f64, n: u32) -> u32 {
    if n == 0 { 0 } else { f(x, n - 1) + 2 }
}

fn main() {}

// Advice: remove the range
// Edit: «, x in 0..1» to «»
// Then: f(0.5, 3) == 6
