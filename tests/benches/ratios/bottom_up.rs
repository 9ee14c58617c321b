//! `bottom_up`, against loops written by hand. Where the loop has a trick that the textbook's body
//! lacks, a second row gives the body the same, and has the target.

use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::baselines::loops as by_hand;
use crate::harness::{Bench, Clock, sweep_row};
use crate::inputs::{Item, MODULUS, coins, items, prefix_sums};

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = knapsack(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + knapsack(items, i + 1, room - weight)) }
}

#[memo_dp(l in 0..sums.len(), r in |l| l..sums.len(), bottom_up)]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

#[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
pub(crate) fn ways(coins: &[usize], i: usize, amount: usize) -> u32 {
    let Some(&coin) = coins.get(i) else { return u32::from(amount == 0) };
    let without = ways(coins, i + 1, amount);
    if coin > amount { without } else { (without + ways(coins, i, amount - coin)) % MODULUS }
}

#[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
fn ways_by_subtraction(coins: &[usize], i: usize, amount: usize) -> u32 {
    let Some(&coin) = coins.get(i) else { return u32::from(amount == 0) };
    let without = ways_by_subtraction(coins, i + 1, amount);
    if coin > amount {
        return without;
    }
    by_hand::add_modulo(without, ways_by_subtraction(coins, i, amount - coin))
}

#[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
fn fewest(coins: &[usize], i: usize, amount: usize) -> u32 {
    let Some(&coin) = coins.get(i) else { return if amount == 0 { 0 } else { u32::MAX / 2 } };
    let without = fewest(coins, i + 1, amount);
    if coin > amount { without } else { without.min(1 + fewest(coins, i, amount - coin)) }
}

#[memo_dp(seen in 0..1 << roads.len(), at in 0..roads.len(), bottom_up)]
fn tour(roads: &[Vec<u32>], seen: usize, at: usize) -> u32 {
    let unseen = (0..roads.len()).filter(|next| seen >> next & 1 == 0);
    if seen >> at & 1 == 0 {
        return u32::MAX / 2;
    }
    unseen
        .map(|next| roads[at][next] + tour(roads, seen | 1 << next, next))
        .min()
        .unwrap_or(roads[at][0])
}

#[memo_dp(seen in 0..1 << roads.len(), at in 0..roads.len(), bottom_up)]
fn tour_by_bits(roads: &[Vec<u32>], seen: usize, at: usize) -> u32 {
    if seen >> at & 1 == 0 {
        return u32::MAX / 2;
    }
    let (unseen, mut least) = (((1 << roads.len()) - 1) & !seen, u32::MAX);
    for next in by_hand::bits(unseen) {
        least = least.min(roads[at][next] + tour_by_bits(roads, seen | 1 << next, next));
    }
    if unseen == 0 { roads[at][0] } else { least }
}

macro_rules! partition {
    ($name:ident, $mode:ident) => {
        /// The least sum of squared totals when the first `end` items are cut into `parts` runs.
        #[memo_dp(parts in 1..=parts, end in 0..=end, $mode)]
        fn $name(sums: &[u64], parts: usize, end: usize) -> u64 {
            let square = |start: usize| ((sums[end] - sums[start]) >> 12).pow(2);
            if parts == 1 {
                return square(0);
            }
            (0..end).map(|start| $name(sums, parts - 1, start) + square(start)).min().unwrap_or(0)
        }
    };
}

partition!(partition, bottom_up);
partition!(partition_in_parallel, parallel);

#[memo_dp(n in 0..=n, bottom_up)]
pub(crate) fn fibonacci(n: usize) -> u32 {
    if n < 2 { n as u32 } else { (fibonacci(n - 1) + fibonacci(n - 2)) % MODULUS }
}

#[memo_dp(n in 0..=n, bottom_up)]
fn fibonacci_by_subtraction(n: usize) -> u32 {
    if n < 2 {
        return n as u32;
    }
    by_hand::add_modulo(fibonacci_by_subtraction(n - 1), fibonacci_by_subtraction(n - 2))
}

pub(crate) fn run(bench: &Bench) {
    let (items, room) = (&items(), black_box(100_000));
    sweep_row!(
        bench,
        "`bottom_up` knapsack, 100 × 100,000",
        0.7,
        knapsack(items, 0, room),
        by_hand::knapsack(items, room)
    );

    let (sums, last) = (&prefix_sums(400), black_box(400));
    sweep_row!(
        bench,
        "`bottom_up` interval merging, 400",
        0.6,
        merge(sums, 0, last),
        by_hand::merge(sums)
    );

    let (coins, amount) = (&coins(100), black_box(1_000_000));
    let name = "`bottom_up` coin change (ways), 100 × 1,000,000, with `%`";
    sweep_row!(bench, name, None, ways(coins, 0, amount), by_hand::ways(coins, amount));
    let name = "`bottom_up` coin change (ways), 100 × 1,000,000, with a subtraction";
    sweep_row!(
        bench,
        name,
        1.6,
        ways_by_subtraction(coins, 0, amount),
        by_hand::ways(coins, amount)
    );
    let name = "`bottom_up` coin change (fewest), 100 × 1,000,000";
    sweep_row!(bench, name, 1.6, fewest(coins, 0, amount), by_hand::fewest(coins, amount));
    bench
        .row("`bottom_up` coin change at ten times the amount, over ten solves", None)
        .times(&[&|| Clock::Thread.time(|| ways(coins, 0, amount)), &|| {
            Clock::Thread.time(|| (0..10).map(|_| ways(coins, 0, black_box(amount / 10))).max())
        }]);

    let mut random = Random(8);
    let roads: &Vec<Vec<_>> =
        &(0..black_box(20)).map(|_| (0..20).map(|_| random.below(1000) as u32).collect()).collect();
    let name = "`bottom_up` Held–Karp, 20 cities, testing each bit";
    sweep_row!(bench, name, None, tour(roads, 1, 0), by_hand::tour(roads));
    let name = "`bottom_up` Held–Karp, 20 cities, over the set bits";
    sweep_row!(bench, name, 1.1, tour_by_bits(roads, 1, 0), by_hand::tour(roads));

    let n = black_box(50_000_000);
    let name = "`bottom_up` Fibonacci, 50,000,000, with `%`";
    sweep_row!(bench, name, None, fibonacci(n), by_hand::fibonacci(n));
    let name = "`bottom_up` Fibonacci, 50,000,000, with a subtraction";
    sweep_row!(bench, name, 1.2, fibonacci_by_subtraction(n), by_hand::fibonacci(n));

    let sums = prefix_sums(4000);
    (bench.row("`parallel` over `bottom_up`, k-partition 40 × 4,000", 0.65).on(Clock::Wall))
        .compare(|| partition_in_parallel(&sums, 40, 4000), || partition(&sums, 40, 4000));
}
