use memo_dp::memo_dp;

struct S;

impl S {
    #[memo_dp]
    fn f(&mut self, n: u32) -> u32 {
        if n == 0 { 0 } else { self.f(n - 1) }
    }
}

fn main() {
    S.f(1);
}
