use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    #[cfg(any())]
    let n = 9;
    range_query!((0..n).map(|k| f(k) + n).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: use it outside the marker
// Edit: «f(k) + n).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + n)»
// Then: f(4) == 10
