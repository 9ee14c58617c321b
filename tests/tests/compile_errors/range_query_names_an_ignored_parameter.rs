use memo_dp::{memo_dp, range_query};

#[memo_dp(ignore(depth))]
fn f(depth: u32, n: usize) -> usize {
    range_query!((0..n).map(|k| f(depth + 1, k) + 1).max()).unwrap_or(0)
}

fn main() {
    f(0, 4);
}

// Advice: compute it inside the closure
// Edit: «depth + 1» to «1»
// Then: f(0, 4) == 4
