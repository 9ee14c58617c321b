//! The bare attribute, against an `FxHashMap` by hand and against ourselves with ranges.

use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;
use rustc_hash::FxHashMap;

use crate::harness::Bench;
use crate::inputs::{Item, items, prefix_sums, sizes, texts};

/// A module with one recursion as `bare`, as `ranged` if it has ranges, and `by_hand`. That tests its base
/// case first, inlines its hit, and stores with one more lookup.
macro_rules! recursion {
    (
        $(#[doc = $doc:literal])* $(#[ranges($($range:tt)*)])?
        fn $f:ident($data:ident: $context:ty, $($key:ident: $ty:ty),*) -> $value:ty {
            if $is_base:expr => $base:expr;
            $($rest:tt)*
        }
    ) => {
        $(#[doc = $doc])*
        #[allow(clippy::wildcard_imports, clippy::clone_on_copy, unused_variables)]
        mod $f {
            use super::*;

            pub(super) use self::unranged::$f as bare;

            mod unranged {
                use super::*;

                #[memo_dp]
                pub(crate) fn $f($data: $context, $($key: $ty),*) -> $value {
                    if $is_base {
                        return $base;
                    }
                    $($rest)*
                }
            }

            recursion!(@ [$($($range)*)?] $f ($data: $context, $($key: $ty),*) -> $value {
                if $is_base {
                    return $base;
                }
                $($rest)*
            });

            type Memo = FxHashMap<($($ty,)*), $value>;

            #[inline(always)]
            fn lookup(memo: &mut Memo, $data: $context, $($key: $ty),*) -> $value {
                if $is_base {
                    return $base;
                }
                let key = ($($key,)*);
                memo.get(&key).copied().unwrap_or_else(|| miss(memo, $data, key))
            }

            #[inline(never)]
            #[allow(unused_mut)]
            fn miss(memo: &mut Memo, $data: $context, key: ($($ty,)*)) -> $value {
                let ($($key,)*) = key.clone();
                let mut $f = memo_dp::__private::inlined(
                    #[inline(always)]
                    |$data, $($key),*| lookup(memo, $data, $($key),*),
                );
                let value = { $($rest)* };
                memo.insert(key, value);
                value
            }

            pub(super) fn by_hand($data: $context, $($key: $ty),*) -> $value {
                lookup(&mut Memo::default(), $data, $($key),*)
            }
        }
    };
    (@ [] $($_:tt)*) => {};
    (@ [$($range:tt)+] $f:ident $($function:tt)*) => {
        pub(super) use self::with_ranges::$f as ranged;

        mod with_ranges {
            use super::*;

            #[memo_dp($($range)+)]
            pub(crate) fn $f $($function)*
        }
    };
}

recursion! {
    #[ranges(i in 0..=items.len(), room in 0..=room)]
    fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
        if i == items.len() => 0;
        let ((weight, value), skip) = (items[i], knapsack(items, i + 1, room));
        if weight > room { skip } else { skip.max(value + knapsack(items, i + 1, room - weight)) }
    }
}

recursion! {
    #[ranges(i in 0..=i, j in 0..=j)]
    fn lcs(texts: &[Vec<u8>; 2], i: usize, j: usize) -> u32 {
        if i == 0 || j == 0 => 0;
        if texts[0][i - 1] == texts[1][j - 1] {
            lcs(texts, i - 1, j - 1) + 1
        } else {
            lcs(texts, i - 1, j).max(lcs(texts, i, j - 1))
        }
    }
}

recursion! {
    #[ranges(l in 0..sums.len(), r in 0..sums.len())]
    fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
        if r - l < 2 => 0;
        let mut least = u64::MAX;
        for k in l + 1..r {
            least = least.min(merge(sums, l, k) + merge(sums, k, r));
        }
        least + sums[r] - sums[l]
    }
}

recursion! {
    /// The most that so many trades can earn.
    #[ranges(day in 0..=prices.len(), trades in 0..=trades)]
    fn trade(prices: &[i64], day: usize, trades: u32, holds: bool) -> i64 {
        if day == prices.len() || trades == 0 => 0;
        let act = if holds {
            trade(prices, day + 1, trades - 1, false) + prices[day]
        } else {
            trade(prices, day + 1, trades, true) - prices[day]
        };
        act.max(trade(prices, day + 1, trades, holds))
    }
}

recursion! {
    #[ranges(n in 0..=n)]
    fn rob(houses: &[u64], n: usize) -> u64 {
        if n < 2 => houses[n];
        rob(houses, n - 1).max(rob(houses, n - 2) + houses[n])
    }
}

recursion! {
    /// The ways to sign numbers so that they add up to zero.
    fn signs(a: &[i64], i: usize, sum: i64) -> u64 {
        if i == a.len() => u64::from(sum == 0);
        signs(a, i + 1, sum + a[i]).wrapping_add(signs(a, i + 1, sum - a[i]))
    }
}

recursion! {
    /// The walks from the middle of a diamond to its edge that never turn back inwards.
    fn diamond(radius: i32, x: i32, y: i32) -> u64 {
        if x.abs() + y.abs() == radius => 1;
        let mut ways = 0_u64;
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            if dx * x + dy * y >= 0 {
                ways = ways.wrapping_add(diamond(radius, x + dx, y + dy));
            }
        }
        ways
    }
}

recursion! {
    /// The walks to a corner that stay near the diagonal.
    fn band(side: i64, x: i64, y: i64) -> u64 {
        if (x - y).abs() > 100 || x == side => u64::from(x == y);
        band(side, x + 1, y).wrapping_add(band(side, x, y + 1))
    }
}

recursion! {
    /// A game on a position that is stirred by each move. Moves commute, so positions recur.
    fn scattered(moves: &[u64], left: u32, position: u64) -> u64 {
        if left == 0 => position >> 40;
        let mut best = 0;
        for &factor in moves {
            best = best.max(scattered(moves, left - 1, position.wrapping_mul(factor)));
        }
        best ^ position & 1023
    }
}

recursion! {
    /// One key, which is a product of small primes.
    fn smooth(limit: u64, n: u64) -> u64 {
        if n > limit => 1;
        let mut ways = 0_u64;
        for prime in [2, 3, 5, 7, 11, 13, 17, 19] {
            ways = ways.wrapping_add(smooth(limit, n * prime));
        }
        ways
    }
}

recursion! {
    /// The orders in which a word's letters can be struck out.
    fn strike(shortest: usize, word: String) -> u64 {
        if word.len() <= shortest => 1;
        let mut ways = 0_u64;
        for at in 0..word.len() {
            let mut rest = word.clone();
            rest.remove(at);
            ways = ways.wrapping_add(strike(shortest, rest));
        }
        ways
    }
}

recursion! {
    /// The orders in which piles can be emptied.
    fn empty(bonus: u64, piles: Vec<u8>) -> u64 {
        if piles.is_empty() => 0;
        let mut ways = bonus;
        for at in 0..piles.len() {
            if piles[at] > 0 {
                let mut rest = piles.clone();
                rest[at] -= 1;
                ways = ways.wrapping_add(empty(bonus, rest));
            }
        }
        ways
    }
}

macro_rules! rows {
    ($bench:ident, $name:literal, $target:expr, $f:ident $args:tt $(, $ranged:ident)?) => {
        $bench.row(concat!("No ranges: ", $name), $target).compare(|| $f::bare $args, || $f::by_hand $args);
        $($bench.row(concat!("No ranges: ", $name, ", over ranges"), 2.0).compare(|| $f::bare $args, || $f::$ranged $args);)?
    };
}

pub(crate) fn run(bench: &Bench) {
    let (items, texts, sums) = (&items(), &texts(1500), &prefix_sums(400));
    let signed = |sizes: Vec<usize>| sizes.into_iter().map(|size| size as i64).collect::<Vec<_>>();
    let (prices, numbers) = (&signed(sizes(5000, 1000)), &signed(sizes(150, 600)));
    let houses = &Random(4).numbers(1_000_020, 1000);
    let moves: &Vec<_> =
        &(1..=6_u64).map(|n| 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(n * n) | 1).collect();
    let size = black_box(1);

    rows!(bench, "knapsack", 0.4, knapsack(items, 0, 50_000 * size), ranged);
    rows!(bench, "LCS", 0.4, lcs(texts, 1500 * size, 1500 * size), ranged);
    rows!(bench, "intervals", 0.4, merge(sums, 0, 400 * size), ranged);
    rows!(bench, "three keys with a `bool`", 0.4, trade(prices, 0, 200, false), ranged);
    bench
        .row("No ranges: one key, over ranges", 2.0)
        .compare(|| rob::bare(houses, 1_000_000 * size), || rob::ranged(houses, 1_000_000 * size));
    rows!(bench, "an index and a signed sum", 0.6, signs(numbers, 0, 0));
    rows!(bench, "a diamond", 0.6, diamond(black_box(1000), 0, 0));
    rows!(bench, "a band", 0.6, band(black_box(2000), -2000, -2000));
    rows!(bench, "scattered 64-bit keys", 1.1, scattered(moves, black_box(28), 12_345));
    let heavy = &items[..21]
        .iter()
        .map(|&(weight, value)| (weight << 20 | value as usize >> 10, value))
        .collect::<Vec<_>>();
    rows!(bench, "scattered keys that never recur", 1.1, knapsack(heavy, 0, size << 40));
    rows!(bench, "one sparse key", 1.1, smooth(black_box(1 << 44), 1));
    rows!(bench, "one sparse key, in the cache", 1.1, smooth(black_box(1 << 23), 1));
    rows!(bench, "`String` keys", 1.1, strike(size, "abcdefghijklmnopq".to_owned()));
    rows!(bench, "`Vec` keys", 1.1, empty(1, vec![7; 6 * size]));

    let streets = || houses.windows(20 * size).take(200_000);
    bench.row("No ranges: 200,000 solves of 20 states", 1.0).compare(
        || streets().map(|houses| rob::bare(houses, houses.len() - 1)).sum::<u64>(),
        || streets().map(|houses| rob::by_hand(houses, houses.len() - 1)).sum(),
    );

    let long = &crate::inputs::texts(4743);
    rows!(bench, "LCS at ten times the states", 0.4, lcs(long, 4743 * size, 4743 * size));
    rows!(bench, "a band at ten times the states", 0.6, band(black_box(20_000), -20_000, -20_000));
}

/// For the benchmark of memory: the peaks of ours and of a map by hand, at one size and at ten times the states.
pub(crate) fn one_lcs<const LEN: usize, const BY_HAND: bool>() {
    black_box(if BY_HAND { lcs::by_hand } else { lcs::bare }(&texts(LEN), LEN, LEN));
}
