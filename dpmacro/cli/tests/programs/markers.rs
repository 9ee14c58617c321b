//! Each schedule of the markers, at sizes that their plain chains would take minutes for.
#![deny(warnings, unused_results)]

#[macro_use]
extern crate memo_dp as dp;

use dp::memo_dp;

#[memo_dp(parts in 1..=parts, end in 0..=end, bottom_up, handle = splits, steps = u64, crate = dp)]
fn split(parts: u8, end: u64) -> u64 {
    if parts == 1 {
        return end * end;
    }
    let cost = |k| step!(k, split(parts - 1, k) + (end - k).pow(2));
    monotone!((0..=end).map(cost).min()).unwrap()
}

#[memo_dp(l in 0..r, r in |l| l + 1..=r, bottom_up, crate = dp)]
fn merge(l: u32, r: u32) -> u32 {
    monotone!((l + 1..r).map(|k| merge(l, k) + merge(k, r)).min()).map_or(0, |halves| halves + r - l)
}

#[memo_dp(crate = dp)]
fn product(n: u32) -> u32 {
    let odd = |k: u32| (k % 2 == 1).then_some(1);
    if n == 0 { 0 } else { product(n - 1) + range_query!((0..n).filter_map(odd).product::<u32>()) }
}

fn main() {
    let goal: i64 = 90_000;
    dp::capture! {
        #[memo_dp(at in 0..=goal, bottom_up, crate = dp)]
        fn leaps(at: i64) -> i64 {
            monotone!((at + 1..=goal).map(|k| leaps(k) + (k - at).pow(2) + 9).min()).unwrap_or(0)
        }

        #[memo_dp(at in 0..=goal, bottom_up, handle = hops, steps = i64, crate = dp)]
        fn fewest(at: i64) -> i64 {
            range_query!((0.max(at - 40_000)..at).map(|k| step!(k, fewest(k) + 1)).min()).unwrap_or(0)
        }
    }
    print!("{:?} {} ", splits(3, 60_000).steps().collect::<Vec<_>>(), merge(0, 1024));
    println!("{} {} {:?}", product(90_000), leaps(0), hops.at(goal).steps().collect::<Vec<_>>());
}
