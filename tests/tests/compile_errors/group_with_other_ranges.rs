use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(n in 0..9, bottom_up)]
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    #[memo_dp(m in 0..8)]
    fn g(m: u32) -> u32 {
        f(m)
    }
}

fn main() {
    m::f(1);
}
