//! Coupled tables: affine gaps as a group and with a `Finite` key, and a line of days.

use std::hint::black_box;

use memo_dp::{Finite, memo_dp};

use crate::baselines::{grids as by_hand, paths};
use crate::harness::{Bench, sweep_row};
use crate::inputs::{bases, sizes};

const NEVER: i32 = i32::MIN / 2;

#[memo_dp]
mod group {
    use memo_dp::{memo_dp, step};

    use super::NEVER;
    use crate::baselines::grids::affine_edge;

    /// Each label is what its step adds to the score.
    #[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up, handle = scores, steps = i32)]
    pub(crate) fn best(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if i == 0 || j == 0 {
            return step!(affine_edge(i + j).0, affine_edge(i + j).0);
        }
        let pair = if a[i - 1] == b[j - 1] { 2 } else { -3 };
        step!(pair, best(a, b, i - 1, j - 1) + pair)
            .max(step!(0, down(a, b, i, j)))
            .max(step!(0, across(a, b, i, j)))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn down(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if i == 0 {
            return NEVER;
        }
        step!(-11, best(a, b, i - 1, j) - 11).max(step!(-1, down(a, b, i - 1, j) - 1))
    }

    #[memo_dp(i in 0..=a.len(), j in 0..=b.len())]
    fn across(a: &[u8], b: &[u8], i: usize, j: usize) -> i32 {
        if j == 0 {
            return NEVER;
        }
        step!(-11, best(a, b, i, j - 1) - 11).max(step!(-1, across(a, b, i, j - 1) - 1))
    }
}

#[derive(Clone, Copy, Finite)]
enum Ending {
    Any,
    Down,
    Across,
}

#[memo_dp(i in 0..=a.len(), j in 0..=b.len(), bottom_up)]
fn score(a: &[u8], b: &[u8], i: usize, j: usize, ending: Ending) -> i32 {
    use Ending::{Across, Any, Down};
    match ending {
        Any if i == 0 || j == 0 => by_hand::affine_edge(i + j).0,
        _ if i == 0 || j == 0 => NEVER,
        Any => {
            let pair = score(a, b, i - 1, j - 1, Any) + if a[i - 1] == b[j - 1] { 2 } else { -3 };
            pair.max(score(a, b, i, j, Down)).max(score(a, b, i, j, Across))
        }
        Down => (score(a, b, i - 1, j, Any) - 11).max(score(a, b, i - 1, j, Down) - 1),
        Across => (score(a, b, i, j - 1, Any) - 11).max(score(a, b, i, j - 1, Across) - 1),
    }
}

#[memo_dp(day in 0..=prices.len(), bottom_up)]
fn profit(prices: &[usize], day: usize, is_holding: bool) -> i64 {
    let Some(&price) = prices.get(day) else { return 0 };
    let trade = if is_holding { price as i64 - 5 } else { -(price as i64) };
    profit(prices, day + 1, is_holding).max(trade + profit(prices, day + 1, !is_holding))
}

pub(crate) fn group_score(a: &[u8], b: &[u8]) -> i32 {
    group::best(a, b, a.len(), b.len())
}

pub(crate) fn keyed_score(a: &[u8], b: &[u8]) -> i32 {
    score(a, b, a.len(), b.len(), Ending::Any)
}

pub(crate) fn alignment(a: &[u8], b: &[u8]) -> i32 {
    group::scores(a, b, a.len(), b.len()).steps().sum()
}

pub(crate) fn run(bench: &Bench) {
    let [a, b] = &bases(10_000);
    let name = "Affine gaps as a group, 10,000²";
    sweep_row!(bench, name, 0.5, group_score(a, b), by_hand::affine(a, b));
    let name = "Affine gaps with a `Finite` key, 10,000²";
    sweep_row!(bench, name, 0.7, keyed_score(a, b), by_hand::affine(a, b));
    let name = "Affine gaps as a group, with the alignment, over a loop's score";
    sweep_row!(bench, name, 1.0, alignment(a, b), by_hand::affine(a, b));

    let prices = &sizes(black_box(20_000_000), 1000);
    let name = "Holding or not, 20,000,000 days";
    sweep_row!(bench, name, None, profit(prices, 0, false), paths::profit(prices));
}
