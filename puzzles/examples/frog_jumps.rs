//! Educational DP Contest B: a frog jumps up to `reach` stones at a time, and pays the difference
//! in height. What is the cheapest way to the last stone?
//!
//! State: the stone. Cost: `n * reach`.
//! Shows: one key with a range, in `capture!`, where the body reads the input as it stands.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (reach, heights) = (numbers[1], &numbers[2..]);
    capture! {
        #[memo_dp(to in 0..heights.len())]
        fn cheapest(to: usize) -> usize {
            let jump = |from: usize| cheapest(from) + heights[from].abs_diff(heights[to]);
            (to.saturating_sub(reach)..to).map(jump).min().unwrap_or(0)
        }
    }
    println!("{}", cheapest(heights.len() - 1));
}
