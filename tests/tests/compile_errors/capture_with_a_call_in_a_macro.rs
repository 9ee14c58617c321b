fn main() {
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            macro_rules! less { () => { f(n - 1) } }
            if n == 0 { 0 } else { less!() + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: use a closure
// Edit: «macro_rules! less { () => { f(n - 1) } }» to «let less = || f(n - 1);»
// Edit: «less!» to «less»
