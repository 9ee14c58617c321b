fn main() {
    let mut runs = 0;
    memo_dp::capture! {
        #[memo_dp(n in 0..9, bottom_up)]
        fn f(n: u32) -> u32 {
            runs += 1;
            if n == 0 { 0 } else { f(n - 1) + 2 }
        }
    }
    assert_eq!(f(3), 6);
}

// rustc repeats it for each closure around the body.
// Advice: keep a counter in a `Cell`
// Edit: «mut runs = 0» to «runs = std::cell::Cell::new(0)»
// Edit: «runs += 1» to «runs.set(runs.get() + 1)»
