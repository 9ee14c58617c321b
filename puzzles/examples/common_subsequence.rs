//! Educational DP Contest F: print a longest subsequence that two strings have in common.
//!
//! State: a place in each string. Cost: the product of their lengths.
//! Shows: `step!`, which gets the subsequence out of the recursion for its length.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, step};

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = table, steps = Option<char>)]
fn longest(a: &[u8], b: &[u8], i: usize, j: usize) -> u16 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        step!(Some(a[i].into()), 1 + longest(a, b, i + 1, j + 1))
    } else {
        step!(None, longest(a, b, i + 1, j)).max(step!(None, longest(a, b, i, j + 1)))
    }
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let words: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
    println!("{}", table(words[0], words[1], 0, 0).steps().flatten().collect::<String>());
}
