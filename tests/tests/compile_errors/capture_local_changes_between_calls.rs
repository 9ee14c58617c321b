fn main() {
    let mut k = 2;
    memo_dp::capture! {
        #[memo_dp]
        fn f(n: u32) -> u32 {
            if n == 0 { 0 } else { f(n - 1) + k }
        }
    }
    assert_eq!(f(3), 6);
    k = 3;
    assert_eq!(f(3), 3 * k);
}

// Advice: write `capture!` again after the change
// Edit: «k = 3;» to «k = 3; memo_dp::capture! { #[memo_dp] fn f(n: u32) -> u32 { if n == 0 { 0 } else { f(n - 1) + k } } }»
