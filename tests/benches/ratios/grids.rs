//! `bottom_up` on grids with constant offsets, against loops with rolling rows.

use std::hint::black_box;
use std::mem::replace;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::harness::{Bench, timed};

macro_rules! distance {
    ($name:ident, $mode:ident) => {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), $mode)]
        fn $name(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
            if i == 0 || j == 0 {
                return (i + j) as u32;
            }
            let replace = $name(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
            replace.min($name(a, b, i - 1, j) + 1).min($name(a, b, i, j - 1) + 1)
        }
    };
}

distance!(distance, bottom_up);
distance!(distance_in_parallel, parallel);

/// The rolling row of any recurrence on the three nearest cells. `cell` gets the two items, then
/// the diagonal, upper and left cells.
fn by_hand<T: Copy, V: Copy>(
    a: &[T],
    b: &[T],
    edge: impl Fn(usize) -> V,
    cell: impl Fn(T, T, V, V, V) -> V,
) -> V {
    let mut row: Vec<V> = (0..=b.len()).map(&edge).collect();
    for (i, &x) in a.iter().enumerate() {
        let mut left = edge(i + 1);
        let mut both = replace(&mut row[0], left);
        for (up, &y) in row[1..].iter_mut().zip(b) {
            left = cell(x, y, both, *up, left);
            both = replace(up, left);
        }
    }
    row[b.len()]
}

fn distance_by_hand(a: &[u8], b: &[u8]) -> u32 {
    by_hand(
        a,
        b,
        |k| k as u32,
        |x, y, both, up, left| (both + u32::from(x != y)).min(up + 1).min(left + 1),
    )
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
pub(crate) fn lcs(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        1 + lcs(a, b, i + 1, j + 1)
    } else {
        lcs(a, b, i + 1, j).max(lcs(a, b, i, j + 1))
    }
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn alignment(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
    if i == a.len() {
        return -2 * (b.len() - j) as i32;
    }
    if j == b.len() {
        return -2 * (a.len() - i) as i32;
    }
    let pair = alignment(a, b, i + 1, j + 1) + if a[i] == b[j] { 3 } else { -1 };
    pair.max(alignment(a, b, i + 1, j) - 2).max(alignment(a, b, i, j + 1) - 2)
}

#[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
fn warping(a: &[f32], b: &[f32], i: usize, j: usize) -> f32 {
    if i == 0 || j == 0 {
        return if i == j { 0.0 } else { f32::INFINITY };
    }
    let nearest =
        warping(a, b, i - 1, j - 1).min(warping(a, b, i - 1, j)).min(warping(a, b, i, j - 1));
    (a[i - 1] - b[j - 1]).abs() + nearest
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn with_swaps(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == 0 || j == 0 {
        return (i + j) as u32;
    }
    let replace = with_swaps(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
    let best = replace.min(with_swaps(a, b, i - 1, j) + 1).min(with_swaps(a, b, i, j - 1) + 1);
    if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
        return best.min(with_swaps(a, b, i - 2, j - 2) + 1);
    }
    best
}

fn with_swaps_by_hand(a: &[u8], b: &[u8]) -> u32 {
    let mut rows = [(); 3].map(|()| (0..=b.len() as u32).collect::<Vec<_>>());
    for i in 1..=a.len() {
        rows.rotate_left(1);
        let [older, old, new] = &mut rows;
        let mut left = i as u32;
        new[0] = left;
        for j in 1..=b.len() {
            left = (old[j - 1] + u32::from(a[i - 1] != b[j - 1])).min(old[j] + 1).min(left + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                left = left.min(older[j - 2] + 1);
            }
            new[j] = left;
        }
    }
    rows[2][b.len()]
}

#[memo_dp(i in 0..=i, j in 0..=j, bottom_up)]
fn cheapest(costs: &[Vec<u32>], i: usize, j: usize) -> u32 {
    costs[i][j]
        + match (i, j) {
            (0, 0) => 0,
            (0, _) => cheapest(costs, i, j - 1),
            (_, 0) => cheapest(costs, i - 1, j),
            _ => cheapest(costs, i - 1, j).min(cheapest(costs, i, j - 1)),
        }
}

fn cheapest_by_hand(costs: &[Vec<u32>]) -> u32 {
    let mut row = vec![u32::MAX; costs[0].len()];
    row[0] = 0;
    for line in costs {
        let mut left = u32::MAX;
        for (up, cost) in row.iter_mut().zip(line) {
            left = cost + left.min(*up);
            *up = left;
        }
    }
    row[row.len() - 1]
}

pub(crate) fn texts(len: usize) -> [Vec<u8>; 2] {
    [9, 10].map(|seed| Random(seed).letters(black_box(len), 26))
}

pub(crate) fn run(bench: &mut Bench) {
    let [a, b] = &texts(5000);
    let n = a.len();
    bench.row(
        "`bottom_up` edit distance, 5,000²",
        0.25,
        || distance(a, b, n, n),
        || distance_by_hand(a, b),
    );
    let specialist =
        || rapidfuzz::distance::levenshtein::distance(a.iter().copied(), b.iter().copied()) as u32;
    bench.row("`rapidfuzz` (as \"ours\") on that edit distance", None, specialist, || {
        distance_by_hand(a, b)
    });

    let common = |x, y, both: u32, up: u32, left| if x == y { both + 1 } else { up.max(left) };
    bench.row("`bottom_up` LCS, 5,000²", 0.25, || lcs(a, b, 0, 0), || by_hand(a, b, |_| 0, common));

    let score = |x, y, both: i32, up: i32, left: i32| {
        (both + if x == y { 3 } else { -1 }).max(up - 2).max(left - 2)
    };
    let scored = || by_hand(a, b, |k| -2 * k as i32, score);
    bench.row(
        "`bottom_up` alignment score, forwards, `i32`",
        0.35,
        || alignment(a, b, 0, 0),
        scored,
    );

    bench.row(
        "`bottom_up` edit distance with swaps",
        0.35,
        || with_swaps(a, b, n, n),
        || with_swaps_by_hand(a, b),
    );

    let [p, q] =
        &[a, b].map(|text| text.iter().map(|&letter| f32::from(letter) / 7.0).collect::<Vec<_>>());
    let warp = |x: f32, y: f32, both: f32, up, left| (x - y).abs() + both.min(up).min(left);
    let warped = || by_hand(p, q, |k| if k == 0 { 0.0 } else { f32::INFINITY }, warp);
    bench.row("`bottom_up` time warping, backwards, `f32`", 0.35, || warping(p, q, n, n), warped);

    let mut random = Random(11);
    let costs: Vec<Vec<_>> =
        (0..3000).map(|_| (0..3000).map(|_| random.below(100) as u32).collect()).collect();
    let last = costs.len() - 1;
    let name = "`bottom_up` cheapest path over a 3,000² matrix";
    bench.row(name, 0.35, || cheapest(&costs, last, last), || cheapest_by_hand(&costs));

    let [c, d] = &texts(15_811);
    let ten_solves = || (0..10).map(|_| lcs(black_box(a), b, 0, 0)).max();
    let name = "`bottom_up` LCS at ten times the cells, over ten solves";
    bench.times(name, None, || timed(|| lcs(c, d, 0, 0)), || timed(ten_solves));

    let [a, b] = &texts(30_000);
    let n = a.len();
    let name = "`parallel` over `bottom_up`, edit distance 30,000²";
    bench.row(name, 0.65, || distance_in_parallel(a, b, n, n), || distance(a, b, n, n));
}
