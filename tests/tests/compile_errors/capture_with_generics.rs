fn main() {
    memo_dp::capture! {
        #[memo_dp]
        fn f<T>(n: T) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: remove these
// Edit: «<T>(n: T)» to «(n: u32)»
