use memo_dp::{memo_dp, range_query};

macro_rules! define {
    ($f:ident, $n:ident, $toll:expr) => {
        #[memo_dp]
        fn $f($n: usize) -> usize {
            let n = 1;
            range_query!((0..$n).map(|k| $f(k) + n + $toll).max()).unwrap_or(0)
        }
    };
}

define!(f, n, n);

fn main() {
    f(4);
}

// Advice: add what depends on `n` outside the marker
// Edit: « + $toll).max()).unwrap_or(0)» to «).max()).map_or(0, |most| most + $toll)»
// Then: f(4) == 14
