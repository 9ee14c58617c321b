//! Both markers, steps and `capture!`: splits a row into groups, and then crosses it in bounded jumps.

use memo_dp::{capture, monotone, range_query, step};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sums: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (last, groups) = (sums.len() - 1, 20);
    capture! {
        #[memo_dp(parts in 1..=groups, end in 0..=last, bottom_up, handle = splits, steps = usize)]
        fn least(parts: usize, end: usize) -> u64 {
            if parts == 1 {
                return sums[end].pow(2);
            }
            let cost = |start| step!(start, least(parts - 1, start) + (sums[end] - sums[start]).pow(2));
            monotone!((0..=end).map(cost).min()).unwrap()
        }

        #[memo_dp(to in 0..=last, bottom_up)]
        fn cheapest(to: usize) -> u64 {
            sums[to] % 100 + range_query!((to.saturating_sub(1000)..to).map(|k| cheapest(k)).min()).unwrap_or(0)
        }
    }
    println!("{:?} {}", splits.at(groups, last).steps().collect::<Vec<_>>(), cheapest(last));
}
