fn main() {
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> impl Clone {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: write the type out
// Edit: «impl Clone» to «u32»
