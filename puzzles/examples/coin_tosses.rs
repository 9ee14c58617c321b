//! Educational DP Contest I: biased coins are tossed. How likely are more heads than tails?
//!
//! State: the next coin, and the heads still needed. Cost: `n * n / 2`.
//! Shows: floats as results.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

#[memo_dp(i in 0..=coins.len(), needed in 0..=needed, bottom_up)]
fn chance(coins: &[f64], i: usize, needed: usize) -> f64 {
    if needed == 0 {
        return 1.0;
    }
    let Some(heads) = coins.get(i) else { return 0.0 };
    heads * chance(coins, i + 1, needed - 1) + (1.0 - heads) * chance(coins, i + 1, needed)
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let coins = &numbers[1..];
    println!("{}", chance(coins, 0, coins.len() / 2 + 1));
}
