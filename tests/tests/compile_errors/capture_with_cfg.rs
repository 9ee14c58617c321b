fn main() {
    memo_dp::capture! {
        #[memo_dp]
        #[cfg(all())]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: remove it
// Edit: «#[cfg(all())]» to «»
// Advice: on the block around
// Edit: «#[cfg(all())]» to «»
// Edit: «    memo_dp::capture!» to «    #[cfg(all())] { memo_dp::capture!»
// Edit: «6);» to «6); }»
