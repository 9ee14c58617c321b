//! Educational DP Contest N: neighbouring slimes merge at the cost of their total size. What is
//! the cheapest way to merge them all?
//!
//! State: a run of slimes. Cost: `n^3 / 6`.
//! Shows: intervals that split, filled bottom-up.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let sizes = &numbers[1..];
    capture! {
        #[memo_dp(l in 0..sizes.len(), r in |l| l + 1..=sizes.len(), bottom_up)]
        fn cheapest(l: usize, r: usize) -> u64 {
            let splits = (l + 1..r).map(|k| cheapest(l, k) + cheapest(k, r));
            splits.min().map_or(0, |halves| halves + sizes[l..r].iter().sum::<u64>())
        }
    }
    println!("{}", cheapest(0, sizes.len()));
}
