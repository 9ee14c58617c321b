use memo_dp::memo_dp;

#[memo_dp(n in 0..=n, bottom_up)]
fn f(n: u32) -> u32 {
    struct Fee(u32); static FEE: Fee = Fee(2);
    if n == 0 { 0 } else { f(n - 1) + FEE.0 }
}

fn main() {
    assert_eq!(f(3), 6);
}

// Advice: declare it outside the function
// Edit: «struct Fee(u32); static FEE: Fee = Fee(2);» to «»
// Edit: «fn main» to «struct Fee(u32); static FEE: Fee = Fee(2); fn main»
