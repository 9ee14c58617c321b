use memo_dp::{memo_dp, range_query};

fn cell() -> std::cell::Cell<usize> {
    0.into()
}

#[memo_dp]
fn f(n: usize) -> usize {
    let toll = cell();
    toll.set(n);
    range_query!((0..n).map(|k| f(k) + toll.get()).max()).unwrap_or(0)
}

fn main() {
    f(4);
}

// Advice: use it outside the marker
// Edit: «f(k) + toll.get()).max()).unwrap_or(0)» to «f(k)).max()).map_or(0, |most| most + toll.get())»
// Then: f(4) == 10
