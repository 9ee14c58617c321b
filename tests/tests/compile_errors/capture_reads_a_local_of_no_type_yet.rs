struct Fee;

fn main() {
    let mut fees = Vec::new();
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: usize) -> usize {
            if n == 0 { fees.len() } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
    fees.push(Fee);
}

// Advice: write the type where the local is declared
// Edit: «let mut fees» to «let mut fees: Vec<Fee>»
