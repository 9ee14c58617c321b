use memo_dp::memo_dp;

#[memo_dp]
mod m {
    const N: usize = 2;

    #[memo_dp]
    pub fn f<const N: usize>(n: usize) -> usize {
        if n == 0 { 0 } else { N + g(n) }
    }

    fn g(n: usize) -> usize {
        f::<N>(n - 1)
    }
}

fn main() {}
