fn main() {
    let fees = vec![std::cell::Cell::new(2)];
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            let mut total = if n == 0 { return 0 } else { f(n - 1) };
            for fee in &fees {
                total += fee.get();
            }
            total
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: `ignore(fees)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(fees))]»
