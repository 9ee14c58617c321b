fn main() {
    let all = &[1, 2, 3];
    memo_dp::capture! {
        #[memo_dp(n in 0..4)]
        fn f(all: &[u32], n: usize) -> u32 {
            if n == 0 { 0 } else { f(all, n - 1) + all[n - 1] }
        }
    }
    assert_eq!(f(all, 3), 6);
}

// Advice: read it as a local
// Edit: «all: &[u32], » to «»
// Edit: «f(all, » to «f(»
// Advice: remove the ranges
// Edit: «n in 0..4» to «»
