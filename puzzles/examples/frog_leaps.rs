//! Educational DP Contest Z: a frog leaps to any later stone, each higher than the last. It pays a fee,
//! and the square of the difference in height. What is the cheapest way to the last stone?
//!
//! State: the stone. Cost: `n log n`.
//! Shows: `monotone!` in place of the convex hull trick. A convex function of a difference satisfies the
//! quadrangle inequality.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, monotone};

#[memo_dp(to in 0..h.len(), bottom_up)]
fn cheapest(h: &[u64], fee: u64, to: usize) -> u64 {
    let leap = |from: usize| cheapest(h, fee, from) + (h[to] - h[from]).pow(2) + fee;
    monotone!((0..to).map(leap).min()).unwrap_or(0)
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", cheapest(&numbers[2..], numbers[1], numbers.len() - 3));
}
