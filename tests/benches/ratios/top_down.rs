//! Top-down, against safe hand-written recursion over a table with a sentinel.

use std::hint::black_box;

use memo_dp::{memo_dp, step};
use memo_dp_puzzles::lock::Lock;
use memo_dp_tests::Random;
use rustc_hash::FxHashMap;

use crate::harness::Bench;

pub(crate) type Item = (usize, u64);

pub(crate) fn items() -> Vec<Item> {
    let mut random = Random(1);
    (0..100).map(|_| (random.below(4000) + 1, random.below(1 << 30) as u64)).collect()
}

pub(crate) fn prefix_sums(len: usize) -> Vec<u64> {
    let mut sums = vec![0];
    for size in Random(2).numbers(len, 1 << 30) {
        sums.push(sums[sums.len() - 1] + size);
    }
    sums
}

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

fn knapsack_by_hand(items: &[Item], width: usize, memo: &mut [u64], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let at = i * width + room;
    if memo[at] == u64::MAX {
        let mut best = knapsack_by_hand(items, width, memo, i + 1, room);
        if weight <= room {
            best = best.max(value + knapsack_by_hand(items, width, memo, i + 1, room - weight));
        }
        memo[at] = best;
    }
    memo[at]
}

#[memo_dp(l in 0..sums.len(), r in 0..sums.len())]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

fn merge_by_hand(sums: &[u64], memo: &mut [u64], l: usize, r: usize) -> u64 {
    if r <= l + 1 {
        return 0;
    }
    let at = l * sums.len() + r;
    if memo[at] == u64::MAX {
        let mut best = u64::MAX;
        for k in l + 1..r {
            best = best.min(merge_by_hand(sums, memo, l, k) + merge_by_hand(sums, memo, k, r));
        }
        memo[at] = best + sums[r] - sums[l];
    }
    memo[at]
}

fn lock_by_hand(
    current: &[u8],
    goal: &[u8],
    memo: &mut [u32],
    at: usize,
    first: u8,
    second: u8,
) -> u32 {
    let Some(&wanted) = goal.get(at) else { return 0 };
    let cell = at * 100 + usize::from(first * 10 + second);
    if memo[cell] == u32::MAX {
        let (third, mut best) = (current.get(at + 2).copied().unwrap_or(0), u32::MAX);
        for (up, m) in [(true, (10 + wanted - first) % 10), (false, (10 + first - wanted) % 10)] {
            let turn = |digit: u8, places: u8| {
                if up { (digit + places) % 10 } else { (digit + 10 - places) % 10 }
            };
            for j in 0..=m {
                for k in 0..=j {
                    let moves =
                        u32::from((m - j).div_ceil(3) + (j - k).div_ceil(3) + k.div_ceil(3));
                    best = best.min(
                        moves
                            + lock_by_hand(
                                current,
                                goal,
                                memo,
                                at + 1,
                                turn(second, j),
                                turn(third, k),
                            ),
                    );
                }
            }
        }
        memo[cell] = best;
    }
    memo[cell]
}

#[memo_dp]
fn paths(x: u32, y: u32) -> u64 {
    if x == 0 || y == 0 { 1 } else { paths(x - 1, y).wrapping_add(paths(x, y - 1)) }
}

fn paths_by_hand(memo: &mut FxHashMap<(u32, u32), u64>, x: u32, y: u32) -> u64 {
    if x == 0 || y == 0 {
        return 1;
    }
    if let Some(&known) = memo.get(&(x, y)) {
        return known;
    }
    let count = paths_by_hand(memo, x - 1, y).wrapping_add(paths_by_hand(memo, x, y - 1));
    memo.insert((x, y), count);
    count
}

#[memo_dp(i in 0..=i)]
fn rob(houses: &[u64], i: usize) -> u64 {
    if i < 2 { houses[i] } else { rob(houses, i - 1).max(rob(houses, i - 2) + houses[i]) }
}

fn rob_by_hand(houses: &[u64], memo: &mut [u64], i: usize) -> u64 {
    if i < 2 {
        return houses[i];
    }
    if memo[i] == u64::MAX {
        memo[i] =
            rob_by_hand(houses, memo, i - 1).max(rob_by_hand(houses, memo, i - 2) + houses[i]);
    }
    memo[i]
}

pub(crate) fn run(bench: &mut Bench) {
    let (items, room) = (items(), black_box(100_000));
    bench.row(
        "Top-down knapsack, 100 × 100,000",
        1.0,
        || knapsack(&items, 0, room),
        || {
            knapsack_by_hand(
                &items,
                room + 1,
                &mut vec![u64::MAX; items.len() * (room + 1)],
                0,
                room,
            )
        },
    );
    bench.row(
        "The same with `steps`, over without",
        1.05,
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
    bench.row(
        "Top-down interval merging, 400",
        0.6,
        || merge(&sums, 0, sums.len() - 1),
        || merge_by_hand(&sums, &mut vec![u64::MAX; sums.len().pow(2)], 0, sums.len() - 1),
    );

    let mut random = Random(3);
    let [current, goal] =
        [(); 2].map(|()| (0..100).map(|_| random.below(10) as u8).collect::<Vec<_>>());
    let lock = Lock::new(current.clone(), goal.clone()).expect("a valid lock");
    bench.row(
        "The lock, 100 disks",
        0.8,
        || lock.fewest_moves(),
        || {
            lock_by_hand(
                &current,
                &goal,
                &mut vec![u32::MAX; goal.len() * 100],
                0,
                current[0],
                current[1],
            )
        },
    );

    let side = black_box(1000);
    bench.row(
        "Hashed two-integer key, 1,000,000 states",
        1.2,
        || paths(side, side),
        || paths_by_hand(&mut FxHashMap::default(), side, side),
    );

    let street = Random(4).numbers(200_020, 1000);
    let streets = || street.windows(black_box(20)).take(200_000);
    bench.row(
        "200,000 solves of 20 states",
        2.0,
        || streets().map(|houses| rob(houses, houses.len() - 1)).sum::<u64>(),
        || {
            streets()
                .map(|houses| {
                    rob_by_hand(houses, &mut vec![u64::MAX; houses.len()], houses.len() - 1)
                })
                .sum()
        },
    );
}
