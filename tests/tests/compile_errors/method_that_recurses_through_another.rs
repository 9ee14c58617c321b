use memo_dp::memo_dp;

struct S;

impl S {
    #[memo_dp]
    fn f(&self, n: u32) -> u32 { if n == 0 { 0 } else { self.g(n) } }

    fn g(&self, n: u32) -> u32 { self.f(n - 1) + 2 }
}

fn main() {
    assert_eq!(S.f(3), 6);
}

// Advice: on their `impl` too
// Edit: «impl S» to «#[memo_dp] impl S»
