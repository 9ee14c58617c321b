use memo_dp::{memo_dp, range_query};

#[memo_dp]
mod m {
    use super::*;

    #[memo_dp]
    pub fn f(n: usize) -> usize {
        1 + g(n)
    }

    fn g(n: usize) -> usize {
        range_query!((0..n).map(|k| f(k)).max()).unwrap_or(0)
    }
}

fn main() {
    m::f(4);
}

// Advice: put `#[memo_dp]` on `g`
// Edit: «fn g» to «#[memo_dp] fn g»
// Then: m::f(4) == 5
