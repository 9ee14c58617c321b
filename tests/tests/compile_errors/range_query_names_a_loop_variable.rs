use memo_dp::{memo_dp, range_query};

#[memo_dp]
fn f(n: usize) -> usize {
    let mut most = 0;
    for shift in 0..2 {
        most += range_query!((0..n).map(|k| (f(k) + 2) >> shift).max()).unwrap_or(0);
    }
    most
}

fn main() {
    f(2);
}

// Advice: use it outside the marker
// Edit: «(f(k) + 2) >> shift).max()).unwrap_or(0)» to «f(k) + 2).max()).unwrap_or(0) >> shift»
// Then: f(2) == 7
