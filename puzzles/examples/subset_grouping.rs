//! Educational DP Contest U: rabbits are split into groups, and each pair in a group adds its
//! score. What is the best total?
//!
//! State: the set of rabbits left. Cost: `3^n`.
//! Shows: every subset of a mask.

use std::io::{read_to_string, stdin};
use std::iter::successors;

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let pairs: Vec<_> = numbers[1..].chunks(numbers[0].try_into().unwrap()).collect();
    capture! {
        #[memo_dp(left in 0..1 << pairs.len())]
        fn best(left: usize) -> i64 {
            let members = || (0..pairs.len()).filter(|rabbit| left >> rabbit & 1 == 1);
            let twice: i64 = members().map(|a| members().map(|b| pairs[a][b]).sum::<i64>()).sum();
            let subsets = successors(Some(left), |part| Some(part.checked_sub(1)? & left));
            let splits = subsets.filter(|&part| part != left && part != 0);
            splits.map(|part| best(part) + best(left ^ part)).fold(twice / 2, i64::max)
        }
    }
    println!("{}", best((1 << pairs.len()) - 1));
}
