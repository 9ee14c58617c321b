//! `bottom_up`, against tight, safe loops with a rolling row where the recurrence allows one.

use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::harness::Bench;
use crate::top_down::{Item, items, prefix_sums};

const MODULUS: u32 = 1_000_000_007;

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = knapsack(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + knapsack(items, i + 1, room - weight)) }
}

fn knapsack_by_hand(items: &[Item], room: usize) -> u64 {
    let mut best = vec![0u64; room + 1];
    for &(weight, value) in items {
        for c in (weight..=room).rev() {
            best[c] = best[c].max(best[c - weight] + value);
        }
    }
    best[room]
}

#[memo_dp(l in 0..sums.len(), r in |l| l..sums.len(), bottom_up)]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

fn merge_by_hand(sums: &[u64]) -> u64 {
    let n = sums.len();
    let mut cost = vec![0u64; n * n];
    for l in (0..n).rev() {
        for r in l + 2..n {
            let best = (l + 1..r).map(|k| cost[l * n + k] + cost[k * n + r]).min();
            cost[l * n + r] = best.unwrap_or(0) + sums[r] - sums[l];
        }
    }
    cost[n - 1]
}

#[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
pub(crate) fn ways(coins: &[usize], i: usize, amount: usize) -> u32 {
    let Some(&coin) = coins.get(i) else { return u32::from(amount == 0) };
    let without = ways(coins, i + 1, amount);
    if coin > amount { without } else { (without + ways(coins, i, amount - coin)) % MODULUS }
}

fn ways_by_hand(coins: &[usize], amount: usize) -> u32 {
    let mut ways = vec![0u32; amount + 1];
    ways[0] = 1;
    for &coin in coins {
        for a in coin..=amount {
            ways[a] = (ways[a] + ways[a - coin]) % MODULUS;
        }
    }
    ways[amount]
}

#[memo_dp(i in 0..=coins.len(), amount in 0..=amount, bottom_up)]
fn fewest(coins: &[usize], i: usize, amount: usize) -> u32 {
    let Some(&coin) = coins.get(i) else { return if amount == 0 { 0 } else { u32::MAX / 2 } };
    let without = fewest(coins, i + 1, amount);
    if coin > amount { without } else { without.min(1 + fewest(coins, i, amount - coin)) }
}

fn fewest_by_hand(coins: &[usize], amount: usize) -> u32 {
    let mut fewest = vec![u32::MAX / 2; amount + 1];
    fewest[0] = 0;
    for &coin in coins {
        for a in coin..=amount {
            fewest[a] = fewest[a].min(1 + fewest[a - coin]);
        }
    }
    fewest[amount]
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

fn tour_by_hand(roads: &[Vec<u32>]) -> u32 {
    let n = roads.len();
    let mut rest = vec![u32::MAX / 2; n << n];
    for seen in (0..1usize << n).rev() {
        for at in (0..n).filter(|at| seen >> at & 1 == 1) {
            let unseen = (0..n).filter(|next| seen >> next & 1 == 0);
            let best =
                unseen.map(|next| roads[at][next] + rest[(seen | 1 << next) * n + next]).min();
            rest[seen * n + at] = best.unwrap_or(roads[at][0]);
        }
    }
    rest[n]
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

fn fibonacci_by_hand(n: usize) -> u32 {
    (0..n).fold((0, 1), |(a, b), _| (b, (a + b) % MODULUS)).0
}

pub(crate) fn coins(count: usize) -> Vec<usize> {
    Random(7).numbers(count, 5000).into_iter().map(|coin| coin as usize).collect()
}

pub(crate) fn run(bench: &mut Bench) {
    let (items, room) = (items(), black_box(100_000));
    let by_hand = || knapsack_by_hand(&items, room);
    bench.row("`bottom_up` knapsack, 100 × 100,000", 0.7, || knapsack(&items, 0, room), by_hand);

    let sums = prefix_sums(400);
    let by_hand = || merge_by_hand(&sums);
    bench.row(
        "`bottom_up` interval merging, 400",
        1.1,
        || merge(&sums, 0, sums.len() - 1),
        by_hand,
    );

    let (coins, amount) = (coins(100), black_box(1_000_000));
    let by_hand = || ways_by_hand(&coins, amount);
    bench.row(
        "`bottom_up` coin change (ways), 100 × 1,000,000",
        1.1,
        || ways(&coins, 0, amount),
        by_hand,
    );
    let by_hand = || fewest_by_hand(&coins, amount);
    bench.row(
        "`bottom_up` coin change (fewest), 100 × 1,000,000",
        1.1,
        || fewest(&coins, 0, amount),
        by_hand,
    );

    let mut random = Random(8);
    let roads: Vec<Vec<_>> =
        (0..black_box(20)).map(|_| (0..20).map(|_| random.below(1000) as u32).collect()).collect();
    bench.row(
        "`bottom_up` Held–Karp, 20 cities",
        1.1,
        || tour(&roads, 1, 0),
        || tour_by_hand(&roads),
    );

    let n = black_box(50_000_000);
    bench.row("`bottom_up` Fibonacci, 50,000,000", None, || fibonacci(n), || fibonacci_by_hand(n));

    let sums = prefix_sums(4000);
    bench.row(
        "`parallel` over `bottom_up`, k-partition 40 × 4,000",
        0.65,
        || partition_in_parallel(&sums, 40, 4000),
        || partition(&sums, 40, 4000),
    );

    let name = "`bottom_up` coin change at ten times the amount, over ten solves";
    let ten_solves = || (0..10).map(|_| ways(&coins, 0, black_box(amount / 10))).max();
    bench.times(
        name,
        None,
        || crate::harness::timed(|| ways(&coins, 0, amount)),
        || crate::harness::timed(ten_solves),
    );
}
