fn main() {
    memo_dp::capture! {
        #[memo_dp]
        unsafe fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: a plain `fn`
// Edit: «unsafe » to «»
