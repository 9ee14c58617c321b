use memo_dp::memo_dp;

struct S;

impl S {
    #[memo_dp]
    fn f(&mut self, n: u32) -> u32 {
        if n == 0 { 0 } else { self.f(n - 1) + 2 }
    }
}

fn main() {
    S.f(1);
}

// Advice: drop the `mut`
// Edit: «&mut » to «&»
// Then: S.f(3) == 6
// Advice: `ignore(self)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(self))]»
// Then: S.f(3) == 6
