#[derive(memo_dp::Finite)]
enum E {
    A(u32),
}

fn main() {}

// Advice: as a separate key
// Edit: «A(u32)» to «A»
// Edit: «fn main» to «#[memo_dp::memo_dp(n in 0..9)] fn f(e: E, n: u32) -> u32 { if n == 0 { 0 } else { f(E::A, n - 1) + 2 } } fn main»
// Then: f(E::A, 3) == 6
