//! Educational DP Contest Q: pull some flowers out of a row, so that those that stay rise in height
//! and have the most beauty.
//!
//! State: the last flower that stays. Cost: `n log n`.
//! Shows: a filter by value in `range_query!`, in place of a Fenwick tree.

use std::io::{read_to_string, stdin};

use memo_dp::{capture, range_query};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u64> =
        text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let (heights, beauties) = numbers.split_at(numbers.len() / 2);
    capture! {
        #[memo_dp(i in 0..heights.len(), bottom_up)]
        fn best(i: usize) -> u64 {
            let before = range_query!((0..i).filter(|&k| heights[k] < heights[i]).map(best).max());
            beauties[i] + before.unwrap_or(0)
        }
    }
    println!("{}", (0..heights.len()).map(best).max().unwrap());
}
