fn main() {
    let k = 2;
    memo_dp::capture! {
        #[memo_dp(context(k))]
        fn f(k: u32, n: u32) -> u32 {
            if n == 0 { 0 } else { f(k, n - 1) + k }
        }
    }
    assert_eq!(f(k, 3), 6);
}

// Advice: remove `context` and the parameter
// Edit: «context(k)» to «»
// Edit: «k: u32, » to «»
// Edit: «f(k, » to «f(»
