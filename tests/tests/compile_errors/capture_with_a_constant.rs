fn main() {
    memo_dp::capture! {
        const K: u32 = 2;
        #[memo_dp]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// Advice: move anything else above it
// Edit: «const K: u32 = 2;» to «»
// Edit: «memo_dp::capture!» to «const K: u32 = 2; memo_dp::capture!»
// Edit: «+ 2» to «+ K»
