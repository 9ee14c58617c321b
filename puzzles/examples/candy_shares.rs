//! Educational DP Contest M: in how many ways can all the candies be handed out, if each child takes
//! at most so many?
//!
//! State: a child, and the candies that are left. Cost: `n * candies`.
//! Shows: `range_query!` in place of prefix sums. `k` is what is left afterwards, so that the term does
//! not depend on `left`.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, range_query};

#[memo_dp(i in 0..=most.len(), left in 0..=left, bottom_up)]
fn ways(most: &[usize], i: usize, left: usize) -> u64 {
    let Some(&taken) = most.get(i) else { return u64::from(left == 0) };
    let fewest = left.saturating_sub(taken);
    range_query!((fewest..=left).map(|k| ways(most, i + 1, k)).sum::<u64>()) % 1_000_000_007
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", ways(&numbers[2..], 0, numbers[1]));
}
