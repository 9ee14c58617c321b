use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[u32], i: usize) -> u32 {
    let low = a[i] / 2;
    1 + range_query!((0..i).filter(|&k| a[k] < a[i]).filter(|&k| a[k] >= low).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    f(&[1, 2, 6, 7], 3);
}

// Advice: join two such tests by `&&`
// Edit: «).filter(|&k| a[k] >= low» to « && a[k] >= low»
// Then: f(&[1, 2, 6, 7], 3) == 2
