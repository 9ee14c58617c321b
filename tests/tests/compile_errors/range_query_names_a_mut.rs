use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    let mut toll = 1;
    if n % 2 == 0 { toll = 2; }
    let fee = toll;
    range_query!((0..n).map(|k| f(k) + fee).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: use it outside the marker
// Edit: «f(k) + fee).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + fee)»
// Then: f(4) == 6
