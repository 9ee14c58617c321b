//! `capture!`, over the same body under the attribute with a handle, which is passed slices.

use std::hint::black_box;

use memo_dp::{capture, memo_dp};
use memo_dp_tests::Random;

use crate::harness::Bench;
use crate::inputs::{Item, items, prefix_sums};

const P: u64 = 1_000_000_007;

pub(crate) fn run(bench: &Bench) {
    knapsacks(bench);
    strings(bench);
    loops(bench);
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, handle = knapsack_table)]
fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = knapsack(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + knapsack(items, i + 1, room - weight)) }
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up, handle = swept_table)]
fn swept(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = swept(items, i + 1, room);
    if weight > room { skip } else { skip.max(value + swept(items, i + 1, room - weight)) }
}

#[memo_dp(i in 0..=n, sum in 0..=sum, bottom_up, handle = subsets_table)]
fn subsets(w: &[usize], n: usize, modulus: u32, i: usize, sum: usize) -> u32 {
    if i == n {
        return u32::from(sum == 0);
    }
    let mut ways = subsets(w, n, modulus, i + 1, sum);
    if w[i] <= sum {
        ways += subsets(w, n, modulus, i + 1, sum - w[i]);
        ways = ways.min(ways.wrapping_sub(modulus));
    }
    ways
}

fn knapsacks(bench: &Bench) {
    let (items, room) = (items(), black_box(100_000));
    bench.row("`capture!` top-down knapsack, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(i in 0..=items.len(), room in 0..=room)]
                fn best(i: usize, room: usize) -> u64 {
                    let Some(&(weight, value)) = items.get(i) else { return 0 };
                    let skip = best(i + 1, room);
                    if weight > room { skip } else { skip.max(value + best(i + 1, room - weight)) }
                }
            }
            best(0, room)
        },
        || knapsack_table(&items, 0, room).value(),
    );
    bench.row("`capture!` `bottom_up` knapsack, every room, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up)]
                fn best(i: usize, room: usize) -> u64 {
                    let Some(&(weight, value)) = items.get(i) else { return 0 };
                    let skip = best(i + 1, room);
                    if weight > room { skip } else { skip.max(value + best(i + 1, room - weight)) }
                }
            }
            (0..=room).map(|room| best(0, room)).sum::<u64>()
        },
        || {
            let table = swept_table(&items, 0, room);
            (0..=room).map(|room| table.get(0, room)).sum()
        },
    );
    let w: Vec<_> = Random(5).numbers(600, 500).iter().map(|&weight| weight as usize).collect();
    let (n, modulus) = (w.len(), black_box(998_244_353));
    bench.row("`capture!` subset sums with a modulus, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(i in 0..=n, sum in 0..=room, bottom_up)]
                fn count(i: usize, sum: usize) -> u32 {
                    if i == n {
                        return u32::from(sum == 0);
                    }
                    let mut ways = count(i + 1, sum);
                    if w[i] <= sum {
                        ways += count(i + 1, sum - w[i]);
                        ways = ways.min(ways.wrapping_sub(modulus));
                    }
                    ways
                }
            }
            count(0, room)
        },
        || subsets_table(&w, n, modulus, 0, room).value(),
    );
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = lcs_table)]
fn lcs(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        1 + lcs(a, b, i + 1, j + 1)
    } else {
        lcs(a, b, i + 1, j).max(lcs(a, b, i, j + 1))
    }
}

#[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = edits_table)]
fn edits(a: &[u8], b: &[u8], gap: u32, i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32 * gap;
    }
    let change = edits(a, b, gap, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
    change.min(edits(a, b, gap, i - 1, j).min(edits(a, b, gap, i, j - 1)) + gap)
}

fn strings(bench: &Bench) {
    let mut random = Random(6);
    let (a, b) = (random.letters(10_000, 4), random.letters(10_000, 4));
    bench.row("`capture!` LCS, 10,000², over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
                fn longest(i: usize, j: usize) -> u32 {
                    if i == a.len() || j == b.len() {
                        0
                    } else if a[i] == b[j] {
                        1 + longest(i + 1, j + 1)
                    } else {
                        longest(i + 1, j).max(longest(i, j + 1))
                    }
                }
            }
            longest(0, 0)
        },
        || lcs_table(&a, &b, 0, 0).value(),
    );
    let (n, m, gap) = black_box((a.len(), b.len(), 2));
    bench.row("`capture!` edit distance up to `n` and `m`, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(i in 0..=n, j in 0..=m, bottom_up)]
                fn cost(i: usize, j: usize) -> u32 {
                    if i == 0 || j == 0 {
                        return (i + j) as u32 * gap;
                    }
                    let change = cost(i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
                    change.min(cost(i - 1, j).min(cost(i, j - 1)) + gap)
                }
            }
            cost(n, m)
        },
        || edits_table(&a, &b, gap, n, m).value(),
    );
}

#[memo_dp(l in 0..sums.len(), r in |l| l..sums.len(), handle = merge_table)]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

#[memo_dp(parts in 1..=parts, end in 0..sums.len(), bottom_up, handle = split_table)]
fn split(sums: &[u64], parts: usize, end: usize) -> u64 {
    if parts == 1 {
        return sums[end];
    }
    (0..=end).map(|k| split(sums, parts - 1, k).max(sums[end] - sums[k])).min().unwrap_or(0)
}

#[memo_dp(sum in 0..=sum, bottom_up, handle = fewest_table)]
fn fewest(coins: &[usize], sum: usize) -> u32 {
    coins
        .iter()
        .filter(|&&coin| coin <= sum)
        .map(|&coin| 1 + fewest(coins, sum - coin))
        .min()
        .unwrap_or(0)
}

#[memo_dp(day in 0..=prices.len(), bottom_up, handle = trade_table)]
fn trade(prices: &[u64], fee: u64, day: usize, holds: bool) -> u64 {
    let Some(&price) = prices.get(day) else { return P };
    let other = trade(prices, fee, day + 1, !holds);
    trade(prices, fee, day + 1, holds).max(if holds { other + price - fee } else { other - price })
}

fn loops(bench: &Bench) {
    let sums = prefix_sums(400);
    bench.row("`capture!` top-down interval merging, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(l in 0..sums.len(), r in |l| l..sums.len())]
                fn cost(l: usize, r: usize) -> u64 {
                    let splits = (l + 1..r).map(|k| cost(l, k) + cost(k, r));
                    splits.min().map_or(0, |best| best + sums[r] - sums[l])
                }
            }
            cost(0, sums.len() - 1)
        },
        || merge_table(&sums, 0, sums.len() - 1).value(),
    );
    let sums = prefix_sums(2000);
    bench.row("`capture!` splitting 2,000 items in 20, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(parts in 1..=20, end in 0..sums.len(), bottom_up)]
                fn most(parts: usize, end: usize) -> u64 {
                    if parts == 1 {
                        return sums[end];
                    }
                    (0..=end).map(|k| most(parts - 1, k).max(sums[end] - sums[k])).min().unwrap_or(0)
                }
            }
            most(20, sums.len() - 1)
        },
        || split_table(&sums, 20, sums.len() - 1).value(),
    );
    let (coins, sum): (Vec<_>, _) = ((0..50).map(|at| 1 + at * at).collect(), black_box(500_000));
    bench.row("`capture!` fewest coins through an iterator, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(sum in 0..=sum, bottom_up)]
                fn least(sum: usize) -> u32 {
                    coins.iter().filter(|&&coin| coin <= sum).map(|&coin| 1 + least(sum - coin)).min().unwrap_or(0)
                }
            }
            least(sum)
        },
        || fewest_table(&coins, sum).value(),
    );
    let (prices, fee) = (Random(7).numbers(10_000_000, 1000), black_box(3));
    bench.row("`capture!` holding or not, over a handle", 1.05).compare(
        || {
            capture! {
                #[memo_dp(day in 0..=prices.len(), bottom_up)]
                fn gain(day: usize, holds: bool) -> u64 {
                    let Some(&price) = prices.get(day) else { return P };
                    let other = gain(day + 1, !holds);
                    gain(day + 1, holds).max(if holds { other + price - fee } else { other - price })
                }
            }
            gain(0, false)
        },
        || trade_table(&prices, fee, 0, false).value(),
    );
}
