use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    range_query!((0..n).map(|k| f(k) + format!("{n}").len()).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: add what depends on `n` outside the marker
// Edit: «f(k) + format!("{n}").len()).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + format!("{n}").len())»
// Then: f(11) == 13
