use memo_dp::memo_dp;

#[memo_dp]
mod m {
    fn n() -> u32 {
        1
    }

    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    fn g(m: u32) -> u32 {
        n() + f(m)
    }
}

fn main() {
    m::f(1);
}
