use memo_dp::memo_dp;

fn f(n: u32) -> u32 {
    n
}

fn main() {
    #[memo_dp]
    fn f(n: u32) -> u32 {
        crate::f(n + 1)
    }
}
