fn main() {
    let fee = 2;
    memo_dp::capture! {
        #[memo_dp(ignore(fees))]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + fee }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: take it out of `ignore`
// Edit: «(ignore(fees))» to «»
