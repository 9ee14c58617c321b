//! Educational DP Contest K: two players take turns to remove one of the allowed numbers of
//! stones, and whoever cannot loses. Who wins?
//!
//! State: the stones left. Cost: at most `n * stones`.
//! Shows: a game. Top-down stops at the first winning move, so many states are never visited.

use std::io::{read_to_string, stdin};

use memo_dp::memo_dp;

#[memo_dp(stones in 0..=stones)]
fn wins(takes: &[usize], stones: usize) -> bool {
    takes.iter().any(|&take| take <= stones && !wins(takes, stones - take))
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", if wins(&numbers[2..], numbers[1]) { "First" } else { "Second" });
}
