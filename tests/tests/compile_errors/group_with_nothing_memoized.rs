use memo_dp::memo_dp;

#[memo_dp]
mod m {
    pub fn f(n: u32) -> u32 {
        g(n)
    }

    fn g(m: u32) -> u32 {
        f(m)
    }
}

fn main() {
    m::f(1);
}
