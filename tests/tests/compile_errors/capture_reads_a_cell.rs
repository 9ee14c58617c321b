fn main() {
    let fee = std::cell::Cell::new(2);
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + fee.get() }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: read it into a plain local before `capture!`
// Edit: «fee.get()» to «now»
// Edit: «new(2);» to «new(2); let now = fee.get();»
// Advice: `ignore(fee)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(fee))]»
