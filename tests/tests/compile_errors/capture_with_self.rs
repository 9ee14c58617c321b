struct S(u32);

impl S {
    fn solve(&self) -> u32 {
        memo_dp::capture! {
            #[memo_dp]
            fn f(&self, n: u32) -> u32 {
                if n == 0 { 0 } else { f(n - 1) + self.0 }
            }
        }
        f(3)
    }
}

fn main() {
    assert_eq!(S(2).solve(), 6);
}

// Advice: remove this parameter
// Edit: «f(&self, » to «f(»
