//! Handles on sweeps: solutions, and other results than the one asked for, against the plain call.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;

use memo_dp::{memo_dp, step};
use memo_dp_tests::Random;

use crate::baselines::paths as by_hand;
use crate::harness::{Bench, Clock, sweep_row};
use crate::inputs::{Item, bases, prefix_sums, texts};

#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Keep,
    Replace,
    Delete,
    Insert,
}

macro_rules! distance {
    ($name:ident, $handle:ident, $mode:ident) => {
        #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), $mode, handle = $handle, steps = Edit)]
        fn $name(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
            match (i, j) {
                (0, 0) => 0,
                (0, _) => step!(Edit::Insert, $name(a, b, i, j - 1) + 1),
                (_, 0) => step!(Edit::Delete, $name(a, b, i - 1, j) + 1),
                _ => {
                    let differs = a[i - 1] != b[j - 1];
                    let pair = if differs { Edit::Replace } else { Edit::Keep };
                    step!(pair, $name(a, b, i - 1, j - 1) + u32::from(differs))
                        .min(step!(Edit::Delete, $name(a, b, i - 1, j) + 1))
                        .min(step!(Edit::Insert, $name(a, b, i, j - 1) + 1))
                }
            }
        }
    };
}

distance!(distance, edits, bottom_up);
distance!(distance_in_parallel, edits_in_parallel, parallel);

fn cost(script: impl Iterator<Item = Edit>) -> u32 {
    script.map(|edit| u32::from(!matches!(edit, Edit::Keep))).sum()
}

pub(crate) fn edit_script(a: &[u8], b: &[u8]) -> u32 {
    cost(edits(a, b, a.len(), b.len()).steps())
}

#[memo_dp(i in 0..=items.len(), room in 0..=room, bottom_up, handle = packings, steps = u64)]
fn knapsack(items: &[Item], i: usize, room: usize) -> u64 {
    let Some(&(weight, value)) = items.get(i) else { return 0 };
    let skip = step!(0, knapsack(items, i + 1, room));
    if weight > room {
        return skip;
    }
    skip.max(step!(value, value + knapsack(items, i + 1, room - weight)))
}

pub(crate) fn many_items() -> Vec<Item> {
    let mut random = Random(1);
    (0..2000).map(|_| (random.below(400) + 1, random.below(1 << 30) as u64)).collect()
}

pub(crate) const ROOM: usize = 100_000;

pub(crate) fn packed_items(items: &[Item]) -> u64 {
    packings(items, 0, black_box(ROOM)).steps().sum()
}

pub(crate) fn last_row(items: &[Item]) -> u64 {
    let table = packings(items, 0, black_box(ROOM));
    (0..=ROOM).map(|room| table.get(0, room)).max().unwrap_or(0)
}

#[memo_dp(l in 0..sums.len(), r in |l| l..sums.len(), bottom_up, handle = merges)]
fn merge(sums: &[u64], l: usize, r: usize) -> u64 {
    let splits = (l + 1..r).map(|k| merge(sums, l, k) + merge(sums, k, r));
    splits.min().map_or(0, |best| best + sums[r] - sums[l])
}

pub(crate) fn intervals(sums: &[u64]) -> u64 {
    merges(sums, 0, sums.len() - 1).value()
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = local_scores, steps = i32)]
fn local(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
    if i == 0 || j == 0 {
        return 0;
    }
    let pair = if a[i - 1] == b[j - 1] { 2 } else { -3 };
    step!(0, 0)
        .max(step!(pair, local(a, b, i - 1, j - 1) + pair))
        .max(step!(-2, local(a, b, i - 1, j) - 2))
        .max(step!(-2, local(a, b, i, j - 1) - 2))
}

pub(crate) fn local_alignment(a: &[u8], b: &[u8]) -> i32 {
    let (table, mut best) = (local_scores(a, b, a.len(), b.len()), (0, (0, 0)));
    table.for_each(|key, &score| {
        if score > best.0 {
            best = (score, key);
        }
    });
    table.at(best.1.0, best.1.1).steps().sum()
}

#[memo_dp(t in 0..seen.len(), state in 0..model.moves.len(), bottom_up, handle = paths, steps = usize)]
fn likeliest(model: &by_hand::Model, seen: &[u8], t: usize, state: usize) -> f64 {
    let shown = model.shows[state][usize::from(seen[t])];
    if t == 0 {
        return shown;
    }
    let moves = &model.moves[state];
    (0..moves.len())
        .map(|from| step!(from, likeliest(model, seen, t - 1, from) + moves[from] + shown))
        .fold(f64::NEG_INFINITY, f64::max)
}

pub(crate) fn hidden_model() -> (by_hand::Model, Vec<u8>) {
    let mut random = Random(3);
    let mut rows = |width| -> Vec<Vec<f64>> {
        // Whole numbers, so that the order of additions cannot change the path.
        (0..64).map(|_| (0..width).map(|_| -(random.below(1 << 20) as f64)).collect()).collect()
    };
    let model = by_hand::Model { moves: rows(64), shows: rows(16) };
    (model, (0..100_000).map(|_| random.below(16) as u8).collect())
}

/// The states, last first.
pub(crate) fn viterbi(model: &by_hand::Model, seen: &[u8]) -> Vec<usize> {
    let (table, last) = (paths(model, seen, 0, 0), seen.len() - 1);
    let end =
        (0..model.moves.len()).max_by(|&a, &b| table.get(last, a).total_cmp(&table.get(last, b)));
    end.into_iter().flat_map(|end| [end].into_iter().chain(table.at(last, end).steps())).collect()
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), handle = common_lengths)]
fn common(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
    if i == a.len() || j == b.len() {
        0
    } else if a[i] == b[j] {
        1 + common(a, b, i + 1, j + 1)
    } else {
        common(a, b, i + 1, j).max(common(a, b, i, j + 1))
    }
}

pub(crate) fn run(bench: &Bench) {
    let [a, b] = &texts(30_000);
    let n = a.len();
    (bench.row("Edit script, 30,000², over the plain call", 1.6))
        .compare(|| edit_script(a, b), || distance(a, b, n, n));
    (bench.row("Edit script, 30,000², `parallel` over `bottom_up`", None).on(Clock::Wall))
        .compare(|| cost(edits_in_parallel(a, b, n, n).steps()), || edit_script(a, b));

    let items = &many_items();
    let plain = || knapsack(items, 0, black_box(ROOM));
    (bench.row("Knapsack 2,000 × 100,000, the items, over the plain call", 2.8))
        .compare(|| packed_items(items), plain);
    (bench.row("Knapsack 2,000 × 100,000, the last row, over the plain call", 1.4))
        .compare(|| last_row(items), plain);

    let sums = &prefix_sums(800);
    (bench.row("Intervals through a handle, 800, over the plain call", 1.3))
        .compare(|| intervals(sums), || merge(sums, 0, sums.len() - 1));

    let [p, q] = &bases(10_000);
    let name = "Local alignment, 10,000², `for_each` and `at`, over a loop's score";
    sweep_row!(bench, name, 1.5, local_alignment(p, q), by_hand::local_score(p, q));

    let (model, seen) = &hidden_model();
    let name = "Viterbi, 64 × 100,000, with the path";
    sweep_row!(bench, name, 1.5, viterbi(model, seen), by_hand::viterbi(model, seen));

    let watch = |stats| black_box(Continue(())).map_continue(|()| _ = black_box(stats));
    bench
        .row("`try_value_with` over `try_value`, anti-diagonals", 1.05)
        .compare(|| edits(a, b, n, n).try_value_with(watch), || edits(a, b, n, n).try_value());
    bench.row("`try_value_with` over `try_value`, layers", 1.05).compare(
        || packings(items, 0, ROOM).try_value_with(watch),
        || packings(items, 0, ROOM).try_value(),
    );
    let (a, b) = (&a[..2000], &b[..2000]);
    bench.row("`try_value_with` over `try_value`, top-down", 1.05).compare(
        || common_lengths(a, b, 0, 0).try_value_with(watch),
        || common_lengths(a, b, 0, 0).try_value(),
    );
}
