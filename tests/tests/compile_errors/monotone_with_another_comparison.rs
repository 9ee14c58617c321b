use memo_dp::{memo_dp, monotone};

#[memo_dp(to in 0..=to, bottom_up)]
fn f(to: u32) -> f64 {
    let leap = |k| f(k) + f64::from(to - k).powi(2) + 1.0;
    monotone!((0..to).map(leap).min_by(|a, b| a.partial_cmp(b).unwrap())).unwrap_or(0.0)
}

fn main() {
    assert_eq!(f(3), 6.0);
}

// Advice: for floats write `f64::total_cmp`
// Edit: «|a, b| a.partial_cmp(b).unwrap()» to «f64::total_cmp»
