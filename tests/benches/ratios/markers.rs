//! `range_query!` and `monotone!`, beside the tricks that they stand for.

use std::hint::black_box;

use memo_dp::{memo_dp, monotone, range_query, step};
use memo_dp_tests::Random;

use crate::baselines::{intervals, tricks};
use crate::harness::{Bench, Clock};
use crate::inputs::{MODULUS, prefix_sums, sizes};

#[memo_dp(i in 0..=most.len(), left in 0..=left, bottom_up)]
pub(crate) fn shares(most: &[usize], i: usize, left: usize) -> u32 {
    if i == most.len() {
        return u32::from(left == 0);
    }
    range_query!(
        (left.saturating_sub(most[i])..=left)
            .map(|k| shares(most, i + 1, k))
            .fold(0, |a, b| (a + b) % MODULUS)
    )
}

#[memo_dp(i in 0..=most.len(), left in 0..=left, bottom_up)]
fn wide_shares(most: &[usize], i: usize, left: usize) -> u64 {
    if i == most.len() {
        return u64::from(left == 0);
    }
    let fewest = left.saturating_sub(most[i]);
    range_query!((fewest..=left).map(|k| wide_shares(most, i + 1, k)).sum::<u64>())
        % u64::from(MODULUS)
}

#[memo_dp(to in 0..tolls.len(), bottom_up, handle = routes, steps = usize)]
fn hops(tolls: &[u64], reach: usize, to: usize) -> u64 {
    let from = to.saturating_sub(reach);
    if to == 0 {
        return tolls[0];
    }
    step!(to, tolls[to] + range_query!((from..to).map(|k| hops(tolls, reach, k)).min()).unwrap())
}

#[memo_dp(to in 0..tolls.len())]
fn hops_top_down(tolls: &[u64], reach: usize, to: usize) -> u64 {
    let from = to.saturating_sub(reach);
    tolls[to] + range_query!((from..to).map(|k| hops_top_down(tolls, reach, k)).min()).unwrap_or(0)
}

macro_rules! splitting {
    ($name:ident, $option:ident) => {
        #[memo_dp(parts in 1..=parts, end in 0..sums.len(), $option)]
        fn $name(sums: &[u64], parts: usize, end: usize) -> u64 {
            if parts == 1 {
                return sums[end].pow(2);
            }
            let cost =
                |start: usize| $name(sums, parts - 1, start) + (sums[end] - sums[start]).pow(2);
            monotone!((0..=end).map(cost).min()).unwrap()
        }
    };
}

splitting!(split, bottom_up);
splitting!(split_in_parallel, parallel);

/// No group is empty, so the range is empty only for keys that the recursion never reaches.
macro_rules! splitting_strictly {
    ($name:ident, $($ending:tt)*) => {
        #[memo_dp(parts in 1..=parts, end in 0..=end, bottom_up)]
        fn $name(sums: &[u64], parts: usize, end: usize) -> u64 {
            if parts == 1 {
                return sums[end].pow(2);
            }
            let cost =
                |start: usize| $name(sums, parts - 1, start) + (sums[end] - sums[start]).pow(2);
            monotone!((parts - 1..end).map(cost).min()).$($ending)*
        }
    };
}

splitting_strictly!(unwrapped, unwrap());
splitting_strictly!(defaulted, unwrap_or(0));

#[memo_dp(l in 0..r, r in |l| l + 1..=r, bottom_up)]
pub(crate) fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    monotone!((l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r)).min())
        .map_or(0, |halves| halves + sums[r] - sums[l])
}

#[memo_dp(to in 0..h.len(), bottom_up, handle = flights, steps = usize)]
fn leaps(h: &[i64], fee: i64, to: usize) -> i64 {
    monotone!((0..to).map(|k| step!(k, leaps(h, fee, k) + (h[to] - h[k]).pow(2) + fee)).min())
        .unwrap_or(0)
}

#[memo_dp(from in 0..h.len(), bottom_up)]
fn leaps_on(h: &[i64], fee: i64, from: usize) -> i64 {
    monotone!(
        (from + 1..h.len()).map(|k| leaps_on(h, fee, k) + (h[k] - h[from]).pow(2) + fee).min()
    )
    .unwrap_or(0)
}

/// From zero, by up to `most` at a time.
fn rising(len: usize, most: usize) -> Vec<u64> {
    let steps = Random(3).numbers(black_box(len), most).into_iter();
    steps.scan(0, |sum, step| Some(std::mem::replace(sum, *sum + step))).collect()
}

fn heights(len: usize) -> Vec<i64> {
    rising(len, 10).into_iter().map(|height| height as i64).collect()
}

/// The time of `large` over that of ten runs of `small`.
fn growth<R>(bench: &Bench, name: &str, target: f64, large: impl Fn() -> R, small: impl Fn() -> R) {
    bench.row(name, target).times(&[&|| Clock::Thread.time(&large), &|| {
        Clock::Thread.time(|| (0..10).for_each(|_| drop(black_box(small()))))
    }]);
}

fn range_queries(bench: &Bench) {
    let (most, total) = (&sizes(100, 100_000), black_box(100_000));
    (bench.row("`range_query!` window sums, 100 × 100,000, with `%` in the fold", 3.0))
        .compare(|| shares(most, 0, total), || tricks::shares_reducing(most, total));
    (bench.row("`range_query!` window sums in `u64`, with one `%`", 3.0))
        .compare(|| wide_shares(most, 0, total), || tricks::shares_widely(most, total));
    let more = &sizes(100, 1_000_000);
    let name = "`range_query!` window sums at ten times the size, over ten solves";
    growth(bench, name, 1.5, || shares(more, 0, 10 * total), || shares(most, 0, total));

    let (tolls, reach) = (&Random(4).numbers(2_000_000, 1000), black_box(1000));
    let last = tolls.len() - 1;
    (bench.row("`range_query!` window minima, 2,000,000", 3.0))
        .compare(|| hops(tolls, reach, last), || tricks::hops(tolls, reach));
    (bench.row("`range_query!` window minima, top-down", None))
        .compare(|| hops_top_down(tolls, reach, last), || tricks::hops(tolls, reach));
    let name = "`range_query!` window minima at ten times the size, over ten solves";
    growth(
        bench,
        name,
        1.5,
        || hops(tolls, reach, last),
        || hops(&tolls[..200_000], reach / 10, 199_999),
    );

    let (tolls, reach) = (&tolls[..], black_box(24));
    let last = tolls.len() - 1;
    bench
        .row("`range_query!` with `steps`, over without", 3.0)
        .compare(|| routes(tolls, reach, last).value(), || hops(tolls, reach, last));
    let traced = || routes(tolls, reach, last).steps().map(|to| tolls[to]).sum::<u64>() + tolls[0];
    bench
        .row("`range_query!` with `steps` and their tracing, over without", 3.0)
        .compare(traced, || hops(tolls, reach, last));
}

fn monotone_chains(bench: &Bench) {
    let (sums, more) = (&rising(3001, 100_000), &rising(30_001, 10_000));
    (bench.row("`monotone!` splitting 3,000 items into 300 groups", 1.5))
        .compare(|| split(sums, 300, 3000), || tricks::split(sums, 300));
    // `n log n` is 1.29 times as much.
    let name = "`monotone!` splitting at ten times the items, over ten solves";
    growth(bench, name, 1.6, || split(more, 300, 30_000), || split(sums, 300, 3000));
    (bench
        .row("`monotone!` splitting 30,000 items, `parallel` over `bottom_up`", None)
        .on(Clock::Wall))
    .compare(|| split_in_parallel(more, 300, 30_000), || split(more, 300, 30_000));

    (bench.row("`monotone!` splitting with `unwrap`, over `unwrap_or`", 1.2))
        .compare(|| unwrapped(sums, 300, 3000), || defaulted(sums, 300, 3000));

    let sums = &prefix_sums(5000);
    (bench.row("`monotone!` merging intervals, 5,000", 2.0))
        .compare(|| merge(sums, 0, 5000), || intervals::knuth(sums));
    let name = "`monotone!` merging at ten times the cells, over ten solves";
    growth(bench, name, 1.5, || merge(sums, 0, 5000), || merge(sums, 0, 1581));

    let (h, more, fee) = (&heights(200_000), &heights(2_000_000), black_box(1_000_000));
    (bench.row("`monotone!` a convex cost, 200,000, forwards", 5.0))
        .compare(|| leaps(h, fee, h.len() - 1), || tricks::leaps(h, fee));
    (bench.row("`monotone!` a convex cost, 200,000, backwards", 5.0))
        .compare(|| leaps_on(h, fee, 0), || tricks::leaps(h, fee));
    let name = "`monotone!` a convex cost at ten times the size, over ten solves";
    growth(bench, name, 1.5, || leaps_on(more, fee, 0), || leaps_on(h, fee, 0));

    let rising_loop = || {
        let table = flights(h, fee, 0);
        (0..h.len()).fold(0, |_, to| table.get(to))
    };
    (bench.row("`monotone!` a rising loop of questions, over the last alone", None))
        .compare(rising_loop, || flights(h, fee, h.len() - 1).value());

    let solved =
        || Some(flights(h, black_box(100), h.len() - 1)).filter(|table| table.value() > 0).unwrap();
    let trace = || {
        let table = solved();
        Clock::Thread.time(|| assert!(table.steps().count() >= 100_000))
    };
    (bench.row("`monotone!` tracing 100,000 steps, over the solve", 1.0))
        .times(&[&trace, &|| Clock::Thread.time(solved)]);
}

pub(crate) fn run(bench: &Bench) {
    range_queries(bench);
    monotone_chains(bench);
}
