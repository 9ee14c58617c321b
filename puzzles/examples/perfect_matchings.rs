//! Educational DP Contest O: in how many ways can two groups of `n` be paired off, using only
//! pairs that suit each other?
//!
//! State: the set of partners taken; its size tells whose turn it is. Cost: `n * 2^n`.
//! Shows: a bit mask as a key.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

const MODULUS: u64 = 1_000_000_007;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let suits: Vec<_> = numbers[1..].chunks(numbers[0]).collect();
    capture! {
        #[memo_dp(taken in 0..1 << suits.len(), bottom_up)]
        fn pairings(taken: usize) -> u64 {
            let Some(suited) = suits.get(taken.count_ones() as usize) else { return 1 };
            let free = (0..suits.len()).filter(|&k| taken >> k & 1 == 0 && suited[k] == 1);
            free.map(|k| pairings(taken | 1 << k)).sum::<u64>() % MODULUS
        }
    }
    println!("{}", pairings(0));
}
