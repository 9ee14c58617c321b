//! Educational DP Contest T: how many permutations rise and fall as a row of `<` and `>` says?
//!
//! State: a position, and how many of the earlier numbers are less than the one there. Cost: `n^2`.
//! Shows: `range_query!` over a prefix or a suffix.

use std::io::{read_to_string, stdin};

use memo_dp::{memo_dp, range_query};

/// Past the last sign, any rank may come before.
#[memo_dp(i in 0..=i, rank in 0..=i, bottom_up)]
fn orders(signs: &[u8], i: usize, rank: usize) -> u64 {
    let (first, end) = match signs.get(i.wrapping_sub(1)) {
        _ if i == 0 => return 1,
        Some(b'<') => (0, rank.min(i)),
        _ => (rank, i),
    };
    range_query!((first..end).map(|k| orders(signs, i - 1, k)).sum::<u64>()) % 1_000_000_007
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let signs = text.split_whitespace().last().unwrap().as_bytes();
    println!("{}", orders(signs, signs.len() + 1, 0));
}
