use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp(handle = table, steps = ())]
    pub fn f(n: u32) -> u32 {
        memo_dp::step!((), g(n) as u32)
    }

    #[memo_dp]
    fn g(m: u32) -> u64 {
        f(m).into()
    }
}

fn main() {
    m::f(1);
}
