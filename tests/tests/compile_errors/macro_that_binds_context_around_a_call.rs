use memo_dp::memo_dp;

macro_rules! bumped {
    ($name:ident, $then:expr) => {{ let $name = $name + 1; $then }};
}

#[memo_dp(n in 0..9)]
fn f(k: u32, n: u32) -> u32 {
    if n == 0 { k } else { bumped!(k, f(k, n - 1)) }
}

fn main() {
    assert_eq!(f(3, 3), 6);
}

// Advice: Give `x` a range
// Edit: «0..9» to «0..9, k in 0..9»
