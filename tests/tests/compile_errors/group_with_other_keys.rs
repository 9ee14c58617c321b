use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(n in 0..9, bottom_up)]
    pub fn f(n: u32) -> u32 {
        g(n as u8)
    }

    #[memo_dp(m in 0..9)]
    fn g(m: u8) -> u32 {
        f(m.into())
    }
}

fn main() {
    m::f(1);
}
