fn main() {
    memo_dp::capture! {
        #[memo_dp(handle = g)]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
        fn g() {}
    }
    assert_eq!(f(3), 6);
}

// Advice: rename one
// Edit: «= g» to «= table»
