fn f(_: u32) -> u32 {
    9
}

fn main() {
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            fn less(n: u32) -> u32 { f(n - 1) }
            if n == 0 { 0 } else { less(n) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: use a closure
// Edit: «fn less(n: u32) -> u32 { f(n - 1) }» to «let less = |n: u32| f(n - 1);»
