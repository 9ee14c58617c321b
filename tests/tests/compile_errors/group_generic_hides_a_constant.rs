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

// Advice: rename it
// Edit: «<const N» to «<const M»
// Edit: «N + g» to «M + g»
// Edit: «fn g(» to «fn g<const M: usize>(»
// Edit: «g(n) }» to «g::<M>(n) }»
// Edit: «f::<N>(n - 1)» to «N + f::<M>(n - 1)»
// Then: m::f::<1>(2) == 6
