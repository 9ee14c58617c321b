use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        g::<u8>(n)
    }

    fn g<T>(m: u32) -> u32 {
        f(m)
    }
}

fn main() {
    m::f(1);
}
