use memo_dp::{memo_dp, range_query};

macro_rules! bind {
    ($name:ident = $value:expr) => { let $name = $value; };
}

#[memo_dp]
fn f(n: usize) -> usize {
    bind!(toll = n);
    range_query!((0..n).map(|k| f(k) + toll).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: use it outside the marker
// Edit: «f(k) + toll).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + toll)»
// Then: f(4) == 10
