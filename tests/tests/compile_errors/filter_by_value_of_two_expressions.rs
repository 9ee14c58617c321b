use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[i32], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] + 2 >= a[i] && a[k] < a[i]).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    f(&[1, 2, 6, 7], 3);
}

// Advice: compare one expression of `k` with it
// Edit: «a[k] + 2 >= a[i]» to «a[i] - 2 <= a[k]»
// Then: f(&[1, 2, 6, 7], 3) == 2
