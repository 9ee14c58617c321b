#[derive(memo_dp::Finite)]
struct S;

fn main() {}

// Advice: fields as separate keys
// Edit: «#[derive(memo_dp::Finite)]» to «»
// Edit: «struct S;» to «#[memo_dp::memo_dp(n in 0..9)] fn f(a: bool, n: u32) -> u32 { if n == 0 { a.into() } else { f(!a, n - 1) } }»
// Then: f(false, 3) == 1
