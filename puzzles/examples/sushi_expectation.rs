//! Educational DP Contest J: dishes hold one to three pieces. A random dish is picked, and loses a
//! piece if it has one. How many picks are expected until all are empty?
//!
//! State: how many dishes hold one, two and three pieces. Cost: `n^3 / 6`.
//! Shows: ranges that depend on earlier keys, which here take a sixth of the cube.

use std::io::{read_to_string, stdin};

use memo_dp::capture;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    capture! {
        #[memo_dp(threes in 0..=n, twos in |threes| 0..=n - threes, ones in |threes, twos| 0..=n - threes - twos)]
        fn picks(ones: u32, twos: u32, threes: u32) -> f64 {
            if ones + twos + threes == 0 {
                return 0.0;
            }
            // Picking an empty dish leads back here; solving for this state divides that away.
            let mut total = f64::from(n);
            if ones > 0 {
                total += f64::from(ones) * picks(ones - 1, twos, threes);
            }
            if twos > 0 {
                total += f64::from(twos) * picks(ones + 1, twos - 1, threes);
            }
            if threes > 0 {
                total += f64::from(threes) * picks(ones, twos + 1, threes - 1);
            }
            total / f64::from(ones + twos + threes)
        }
    }
    let holding = |pieces| numbers[1..].iter().map(|&dish| u32::from(dish == pieces)).sum();
    println!("{}", picks(holding(1), holding(2), holding(3)));
}
