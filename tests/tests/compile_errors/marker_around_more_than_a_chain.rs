use memo_dp::{memo_dp, range_query};

#[memo_dp(n in 0..=n, bottom_up, handle = table)]
fn f(n: usize) -> usize {
    1 + range_query!((0..n).map(f).sum::<usize>() % 7)
}

fn main() {
    f(4);
}

// Advice: all else outside the marker
// Edit: «() % 7)» to «()) % 7»
// Then: f(4) == 2
