use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..a.len(), bottom_up)]
fn f(a: &[f64], i: usize) -> u32 {
    1 + range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| f(a, k)).max()).unwrap_or(0)
}

fn main() {
    f(&[3.0, 0.5, 2.0, 4.0], 3);
}

// Advice: `to_bits()` if none is negative
// Edit: «a[k] < a[i]» to «a[k].to_bits() < a[i].to_bits()»
// Then: f(&[3.0, 0.5, 2.0, 4.0], 3) == 3
