use memo_dp::{memo_dp, range_query, step};

#[memo_dp(handle = table, steps = usize)]
fn f(n: usize) -> usize {
    range_query!((0..n).map(|k| step!(k, f(k) + 1)).sum())
}

fn main() {
    f(4);
}

// Advice: put the `step!` around the whole marker
// Edit: «range_query!((0..n).map(|k| step!(k, f(k) + 1)).sum())» to «step!(n, range_query!((0..n).map(|k| f(k) + 1).sum()))»
// Then: (f(3), table(3).steps().count()) == (7, 8)
