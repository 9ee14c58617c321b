fn main() {
    memo_dp::capture! {
        #[memo_dp(handle = table)]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(table.value(), 6);
}

// Advice: `get(..)`
// Edit: «value()» to «get(3)»
