//! Top-down, against memoized recursions written by hand.

use std::hint::black_box;

use memo_dp::{memo_dp, step};
use memo_dp_puzzles::lock::Lock;
use memo_dp_tests::Random;

use crate::baselines::recursions as by_hand;
use crate::harness::Bench;
use crate::inputs::{Item, items, prefix_sums};

#[memo_dp(i in 0..=items.len(), room in 0..=room, handle = knapsack_table)]
fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = knapsack(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + knapsack(items, i + 1, room - weight)) }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, handle = marked_table, steps = Option<usize>)]
fn marked(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = step!(None, marked(items, i + 1, room));
    if weight > room {
        skip
    } else {
        skip.max(step!(Some(i), value + marked(items, i + 1, room - weight)))
    }
}

#[memo_dp(l in 0..sums.len(), r in 0..sums.len())]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

/// The fewest cuts that turn a rectangle into squares.
#[memo_dp(w in 1..=w, h in 1..=h)]
fn cuts(w: usize, h: usize) -> u32 {
    if w == h {
        return 0;
    }
    let mut least = u32::MAX;
    for k in 1..w {
        least = least.min(cuts(k, h) + cuts(w - k, h));
    }
    for k in 1..h {
        least = least.min(cuts(w, k) + cuts(w, h - k));
    }
    least + 1
}

#[memo_dp(i in 0..=i)]
fn rob(houses: &[u64], i: usize) -> u64 {
    if i < 2 { houses[i] } else { rob(houses, i - 1).max(rob(houses, i - 2) + houses[i]) }
}

pub(crate) fn run(bench: &Bench) {
    let (items, room) = (items(), black_box(100_000));
    (bench.row("Top-down knapsack, 100 × 100,000", 1.2))
        .compare(|| knapsack(&items, 0, room), || by_hand::knapsack(&items, room));
    bench.row("The same with `steps`, over without", 1.05).compare(
        || {
            let table = marked_table(&items, 0, room);
            (table.value(), table.stats())
        },
        || {
            let table = knapsack_table(&items, 0, room);
            (table.value(), table.stats())
        },
    );

    let sums = prefix_sums(400);
    (bench.row("Top-down interval merging, 400", 1.3))
        .compare(|| merge(&sums, 0, sums.len() - 1), || by_hand::merge(&sums));

    let (w, h) = black_box((300, 299));
    (bench.row("Top-down cutting of a rectangle, 300 × 299", 1.5))
        .compare(|| cuts(w, h), || by_hand::cuts(w, h));

    let mut random = Random(3);
    let [current, goal] =
        [(); 2].map(|()| (0..100).map(|_| random.below(10) as u8).collect::<Vec<_>>());
    let lock = Lock::new(current.clone(), goal.clone()).expect("a valid lock");
    (bench.row("The lock, 100 disks", 1.3))
        .compare(|| lock.fewest_moves(), || by_hand::lock(&current, &goal));

    let street = Random(4).numbers(200_020, 1000);
    let streets = || street.windows(black_box(20)).take(200_000);
    bench.row("200,000 solves of 20 states", 1.5).compare(
        || streets().map(|houses| rob(houses, houses.len() - 1)).sum::<u64>(),
        || streets().map(by_hand::rob).sum(),
    );
}
