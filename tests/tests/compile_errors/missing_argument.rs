use memo_dp::memo_dp;

#[memo_dp(n in 0..=n)]
fn f(k: &u32, n: u32) -> u32 {
    if n == 0 { 0 } else { f(k) + k }
}

fn main() {}

// Advice: provide the argument
// Edit: «f(k)» to «f(k, n - 1)»
// Then: f(&2, 3) == 6
