use memo_dp::memo_dp;

macro_rules! bump {
    ($name:ident) => { let $name = $name + 1; };
}

#[memo_dp(n in 0..9)]
fn f(k: u32, n: u32) -> u32 {
    bump!(k);
    if n == 0 { k } else { f(k, n - 1) }
}

fn main() {
    assert_eq!(f(2, 3), 6);
}

// Advice: Give `x` a range
// Edit: «0..9» to «0..9, k in 0..9»
// Advice: remove the ranges
// Edit: «n in 0..9» to «»
