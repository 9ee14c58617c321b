use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    let toll = std::cell::Cell::from(0);
    let set = |fee| toll.replace(fee);
    let old = set(n);
    old + range_query!((0..n).map(|k| f(k) + toll.get()).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: use it outside the marker
// Edit: «f(k) + toll.get()).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + toll.get())»
// Then: f(4) == 10
