use memo_dp::memo_dp;

#[memo_dp(context(v))]
fn f(v: &dyn Fn() -> u32, n: u32) -> u32 {
    if n == 0 { v() } else { f(&v, n - 1) + 2 }
}

fn main() {}

// Advice: pass it on unchanged
// Edit: «f(&v» to «f(v»
// Then: f(&|| 1, 3) == 7
