use crate::{FIB, memo_dp};

#[test]
fn expand_says_what_was_decided_and_why() {
    let source = FIB.to_owned()
        + "#[memo_dp(i in 0..=coins.len(), sum in 0..=sum, bottom_up)]
           fn ways(coins: &[usize], i: usize, sum: usize) -> u64 { ways(coins, i + 1, sum) + ways(coins, i, sum - coins[i]) }";
    let heading = "// ways
//   context: `coins`, because every recursive call passes it on
//   key: `i`, because it has a range
//   key: `sum`, because it has a range
//   storage: an array over `i in 0..=coins.len()` and `sum in 0..=sum`; new for each outermost call; a key outside it spills to a hash table
//   schedule: layers; `i` down, then `sum` up; keeps 2 layers of `i`
//     in the way: `ways(coins, i, sum - coins[i])` may keep `i`, so cells are filled one by one
//     in the way: `ways(coins, i, sum - coins[i])` has no small constant offsets, which anti-diagonals need
fn ways(coins: &[usize], i: usize, sum: usize) -> u64 {
";
    let ways = memo_dp(&["expand", "main.rs", "ways"], &source).unwrap();
    assert!(ways.starts_with(heading), "{ways}");
    let all = memo_dp(&["expand", "main.rs"], &source).unwrap();
    assert!(
        all.starts_with("// fib\n//   key: `n`, because a recursive call passes `n - 1`\n")
            && all.ends_with(&ways)
    );
    let absent = memo_dp(&["expand", "main.rs", "main"], &source);
    assert_eq!(
        absent.unwrap_err(),
        "error: main.rs has no annotated function `main`; it has `fib`, `ways`\n"
    );
}

#[test]
fn each_body_is_shown_once() {
    let source = "
        #[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = table, steps = u8)]
        fn grid(i: usize, j: usize) -> u32 { step!(0, 7001 + grid(i - 1, j)).min(step!(1, grid(i, j - 1))) }
        #[memo_dp]
        mod group {
            #[memo_dp(handle = table)] fn a(n: u8) -> u32 { 7002 + b(n) }
            #[memo_dp] fn b(n: u8) -> u32 { 7003 + c(n) }
            fn c(n: u8) -> u32 { 7004 + a(n - 1) }
        }
        #[memo_dp(ignore(log))]
        fn noted(n: u8, log: &mut u8) -> u32 { 7005 + noted(n - 1, log) }";
    let shown = memo_dp(&["expand", "main.rs"], source).unwrap();
    let counts = ["7001", "7002", "7003", "7004", "7005"].map(|mark| shown.matches(mark).count());
    assert_eq!(counts, [1; 5], "{shown}");
}
