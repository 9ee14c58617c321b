use memo_dp::memo_dp;

#[memo_dp]
fn f(seen: &[std::cell::Cell<bool>], n: u32) -> u32 {
    if n == 0 { 0 } else { f(seen, n - 1) + 2 }
}

fn main() {}

// Advice: pass what it holds by value
// Edit: «&[std::cell::Cell<bool>]» to «u32»
// Then: f(1, 3) == 6
// Advice: `ignore(seen)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(seen))]»
// Then: f(&[], 3) == 6
