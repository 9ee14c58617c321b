use memo_dp::{memo_dp, range_query};

#[memo_dp(keep)]
fn f() -> usize {
    range_query!((0..9).map(|k| k * k).sum())
}

fn main() {
    f();
}

// Advice: remove the marker
// Edit: «range_query!(» to «(»
// Then: f() == 204
