use memo_dp::memo_dp;

#[memo_dp]
mod m {
    #[memo_dp]
    pub fn f(n: u32) -> u32 {
        if n == 0 { 1 } else { total(0..n) }
    }

    fn total<I: Iterator<Item = u32>>(sizes: I) -> u32 {
        sizes.map(f).sum()
    }
}

fn main() {
    assert_eq!(m::f(31), 1 << 30);
}

// Advice: `impl Trait` instead
// Edit: «<I: Iterator<Item = u32>>(sizes: I)» to «(sizes: impl Iterator<Item = u32>)»
