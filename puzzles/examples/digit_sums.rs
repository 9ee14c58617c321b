//! Educational DP Contest S: how many numbers from 1 to a limit of up to 10,000 digits have a
//! digit sum that `divisor` divides?
//!
//! State: the digits placed, their sum's remainder, and whether they equal the limit's so far.
//! Cost: `10 * digits * divisor`.
//! Shows: digit DP, with a `bool` key beside two ranges.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

const MODULUS: u64 = 1_000_000_007;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let words: Vec<_> = text.split_whitespace().collect();
    let limit: Vec<_> = words[0].chars().map(|digit| digit.to_digit(10).unwrap()).collect();
    let divisor: u32 = words[1].parse().unwrap();
    capture! {
        #[memo_dp(at in 0..=limit.len(), remainder in 0..divisor)]
        fn count(at: usize, remainder: u32, tight: bool) -> u64 {
            let Some(&digit) = limit.get(at) else { return u64::from(remainder == 0) };
            let most = if tight { digit } else { 9 };
            let with = |next| count(at + 1, (remainder + next) % divisor, tight && next == most);
            (0..=most).map(with).sum::<u64>() % MODULUS
        }
    }
    // Zero is counted, and not wanted.
    println!("{}", (count(0, 0, true) + MODULUS - 1) % MODULUS);
}
