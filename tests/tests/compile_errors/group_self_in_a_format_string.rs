use memo_dp::memo_dp;

#[derive(Debug)]
struct S;

#[memo_dp]
impl S {
    #[memo_dp]
    fn f(&self, other: &S, n: u32) -> String {
        other.g(self, n)
    }

    fn g(&self, other: &S, n: u32) -> String {
        if n == 0 { format!("{self:?}") } else { other.f(self, n - 1) }
    }
}

fn main() {}

// Advice: pass it as an argument
// Edit: «"{self:?}"» to «"{:?}", self»
// Then: S.f(&S, 2) == "S"
