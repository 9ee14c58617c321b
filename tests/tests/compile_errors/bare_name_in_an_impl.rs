use memo_dp::memo_dp;

fn f(n: u32) -> u32 {
    n
}

struct S;

impl S {
    #[memo_dp]
    fn f(n: u32) -> u32 {
        f(n + 1)
    }
}

fn main() {}

// Advice: Write `Self::f(..)`
// Edit: «f(n + 1)» to «if n == 0 { 0 } else { Self::f(n - 1) + 2 }»
// Then: S::f(3) == 6
