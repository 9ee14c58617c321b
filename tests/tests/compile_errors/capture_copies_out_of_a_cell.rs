fn main() {
    let fees = std::cell::RefCell::new(vec![2]);
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            let mut own = Vec::new();
            fees.borrow().iter().for_each(|&fee| own.push(fee));
            if n == 0 { 0 } else { f(n - 1) + own[0] }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: `ignore(fees)`
// Edit: «#[memo_dp]» to «#[memo_dp(ignore(fees))]»
