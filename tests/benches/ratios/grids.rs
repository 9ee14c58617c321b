//! `bottom_up` on grids with constant offsets, against loops with rolling rows.

use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::baselines::grids as by_hand;
use crate::harness::{Bench, Clock, sweep_row};
use crate::inputs::texts;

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

pub(crate) fn run(bench: &Bench) {
    let [a, b] = &texts(5000);
    let n = a.len();
    let name = "`bottom_up` edit distance, 5,000²";
    sweep_row!(bench, name, 0.35, distance(a, b, n, n), by_hand::distance(a, b));
    bench.row("The same, over the `rapidfuzz` crate", None).compare(
        || distance(a, b, n, n) as usize,
        || rapidfuzz::distance::levenshtein::distance(a.iter().copied(), b.iter().copied()),
    );
    sweep_row!(bench, "`bottom_up` LCS, 5,000²", 0.35, lcs(a, b, 0, 0), by_hand::lcs(a, b));
    let name = "`bottom_up` alignment score, forwards, `i32`";
    sweep_row!(bench, name, 0.35, alignment(a, b, 0, 0), by_hand::alignment(a, b));
    let name = "`bottom_up` edit distance with swaps";
    sweep_row!(bench, name, 0.35, with_swaps(a, b, n, n), by_hand::with_swaps(a, b));

    let [p, q] =
        &[a, b].map(|text| text.iter().map(|&letter| f32::from(letter) / 7.0).collect::<Vec<_>>());
    let name = "`bottom_up` time warping, backwards, `f32`";
    sweep_row!(bench, name, 0.35, warping(p, q, n, n), by_hand::warping(p, q));

    let mut random = Random(11);
    let costs: &Vec<Vec<_>> =
        &(0..3000).map(|_| (0..3000).map(|_| random.below(100) as u32).collect()).collect();
    let (name, last) = ("`bottom_up` cheapest path over a 3,000² matrix", costs.len() - 1);
    sweep_row!(bench, name, 1.2, cheapest(costs, last, last), by_hand::cheapest(costs));

    let [c, d] = &texts(15_811);
    bench
        .row("`bottom_up` LCS at ten times the cells, over ten solves", None)
        .times(&[&|| Clock::Thread.time(|| lcs(c, d, 0, 0)), &|| {
            Clock::Thread.time(|| (0..10).map(|_| lcs(black_box(a), b, 0, 0)).max())
        }]);

    let [a, b] = &texts(30_000);
    let n = a.len();
    (bench.row("`parallel` over `bottom_up`, edit distance 30,000²", 0.65).on(Clock::Wall))
        .compare(|| distance_in_parallel(a, b, n, n), || distance(a, b, n, n));
}
