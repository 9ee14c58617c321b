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
