//! `monotone!`. Here `ran` counts terms. Random costs and ranges are in `generated`.

use std::ops::ControlFlow::Continue;

use memo_dp::__private::check_terms;
use memo_dp::{Finite, memo_dp, monotone, range_query, step};
use memo_dp_tests::{Random, counted, twins};

use crate::range_query::{term, terms};

fn sums(len: usize) -> Vec<u64> {
    let sizes = Random(1).numbers(len + 1, 50).into_iter();
    sizes.scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size))).collect()
}

twins! {
    #[memo_dp(end in 0..sums.len(), parts in 1..=parts, bottom_up, handle = splits, steps = usize)]
    pub fn split(sums: &[u64], end: usize, parts: usize) -> u64 {
        if parts == 1 {
            return sums[end].pow(2);
        }
        let cost = |start: usize| step!(start, term(split(sums, start, parts - 1) + (sums[end] - sums[start]).pow(2)));
        monotone!((0..=end).map(cost).min()).unwrap()
    }

    #[memo_dp(r in 0..=r, l in |r| 0..r, bottom_up, handle = merges, steps = usize)]
    pub fn merge(sums: &[u64], r: usize, l: usize) -> u64 {
        if l + 1 == r {
            return 0;
        }
        step!(l, sums[r] - sums[l] + monotone!((l + 1..r).map(|k| term(merge(sums, k, l) + merge(sums, r, k))).min()).unwrap())
    }

    #[memo_dp(at in -500..=500, bottom_up, handle = leaps, steps = i32)]
    pub fn leap(goal: i32, at: i32) -> i32 {
        if at >= goal {
            return 0;
        }
        monotone!((at + 1..=goal).map(|k| step!(k, term(leap(goal, k) - (k - at).pow(2) - 4))).max()).unwrap()
    }
}

#[test]
fn layers_take_n_log_n_terms_each() {
    let sums = &sums(2000);
    assert_eq!(memoized::split(sums, 14, 4), plain::split(sums, 14, 4));
    let (least, count) = terms(|| memoized::split(sums, 2000, 6));
    assert!(count < 4 * 2000 * 13, "{count}");
    let table = memoized::splits(sums, 2000, 6);
    let cuts: Vec<_> = [2000].into_iter().chain(table.steps()).chain([0]).collect();
    assert_eq!(cuts.windows(2).map(|cut| (sums[cut[0]] - sums[cut[1]]).pow(2)).sum::<u64>(), least);
}

#[test]
fn intervals_take_a_few_terms_each() {
    let sums = &sums(300);
    assert_eq!(memoized::merge(sums, 10, 0), plain::merge(sums, 10, 0));
    let (_, count) = terms(|| memoized::merge(sums, 300, 0));
    assert!(count < 300 * 300 * 3 / 2, "{count}");
    let table = memoized::merges(sums, 300, 0);
    table.value();
    assert_eq!(counted(|| table.steps().count()), (299, 299));
}

#[test]
fn one_key_takes_n_log_n_terms() {
    assert_eq!(memoized::leap(7, -6), plain::leap(7, -6));
    let (most, count) = terms(|| memoized::leap(500, -500));
    assert!(most == -4000 && count < 1000 * 15, "{most} {count}");
    let table = memoized::leaps(499, -500);
    table.value();
    let (steps, count) = counted(|| table.steps().collect::<Vec<_>>());
    assert_eq!((&steps[..3], steps.len(), count), (&[-499, -497, -495][..], 500, 500));
    assert_eq!(memoized::leaps(5, 0).all_steps().collect::<Vec<_>>().len(), 5);
}

#[test]
fn a_partial_minimum_never_reaches_the_body() {
    #[memo_dp(to in 0..=to, bottom_up)]
    fn squares(to: usize) -> usize {
        let least = monotone!((0..to).map(|k| squares(k) + (to - k).pow(2)).min()).unwrap_or(0);
        assert_eq!(least, to);
        term(least)
    }
    // The first cell is run once more, for a value to pad with.
    assert_eq!(counted(|| squares(700)), (700, 702));
}

#[test]
fn other_keys_make_rows() {
    #[derive(Clone, Copy, Finite)]
    enum Fee {
        Low = 1,
        High = 100,
    }
    #[memo_dp(to in 0..=to, extra in 0..=extra, bottom_up)]
    fn cost(to: usize, fee: Fee, extra: usize) -> usize {
        let fees = fee as usize + extra;
        let again = if extra > 0 { cost(to, Fee::Low, extra - 1) } else { 0 };
        monotone!((0..to).map(|k| term(cost(k, fee, extra) + (to - k).pow(2) + fees)).min())
            .unwrap_or(0)
            .max(again)
    }
    let (found, count) = terms(|| cost(1100, Fee::High, 21));
    assert!(found == 100 * 242 && count < 44 * 1100 * 20, "{found} {count}");
}

#[test]
fn two_markers_on_one_key_are_both_right() {
    twins! {
        #[memo_dp(to in 0..=to, bottom_up)]
        pub fn either(to: usize) -> usize {
            let short = monotone!((0..to).map(|k| term(either(k) + (to - k).pow(3) + 9)).min());
            let long = monotone!((0..to.saturating_sub(3)).map(|k| term(either(k) + (to - k).pow(2))).min());
            let tolls = range_query!((0..to).map(|k| k % 3).sum::<usize>());
            short.into_iter().chain(long).min().unwrap_or(0) + tolls % 2
        }
    }
    assert!((0..14).all(|to| memoized::either(to) == plain::either(to)));
    let (_, count) = terms(|| memoized::either(2000));
    assert!(count < 2000 * 40, "{count}");
}

#[test]
fn cells_that_read_past_the_ranges_are_left_out() {
    #[memo_dp(i in 0..=i, j in 0..=600, bottom_up)]
    fn drift(i: usize, j: usize) -> usize {
        if i == 0 {
            return j % 17;
        }
        monotone!((j..=j + 40).map(|k| term(drift(i - 1, k) + (k - j).pow(2))).min()).unwrap()
    }
    #[memo_dp]
    fn unmarked(i: usize, j: usize) -> usize {
        if i == 0 {
            j % 17
        } else {
            (j..=j + 40).map(|k| unmarked(i - 1, k) + (k - j).pow(2)).min().unwrap()
        }
    }
    for j in [14, 300, 599] {
        assert_eq!(drift(5, j), unmarked(5, j));
    }
}

#[test]
fn a_watcher_does_not_cut_the_rows() {
    let sums = &sums(2000);
    check_terms(0);
    memo_dp::__private::report_eagerly();
    let (table, mut reports) = (memoized::splits(sums, 2000, 4), 0);
    let (value, count) = counted(|| {
        table.try_value_with(|_| {
            reports += 1;
            Continue(())
        })
    });
    assert_eq!(value, Ok(memoized::split(sums, 2000, 4)));
    assert!(reports > 10 && count < 3 * 2000 * 13, "{reports} {count}");
}

#[test]
fn a_base_case_outside_the_range_never_ends_the_sweeps() {
    #[memo_dp(to in 1..=to, bottom_up)]
    fn hops(to: usize) -> usize {
        if to == 0 {
            return 0;
        }
        monotone!((0..to).map(|k| term(hops(k) + (to - k).pow(2) + 100)).min()).unwrap()
    }
    for _ in 0..4 {
        let (found, count) = terms(|| hops(4000));
        assert!(found == 400 * 200 && count < 4000 * 25, "{found} {count}");
    }
}

#[test]
fn markers_that_run_in_different_cells_bound_their_own() {
    twins! {
        #[memo_dp(parts in 0..=parts, end in 0..=end, bottom_up)]
        pub fn parity(parts: usize, end: usize) -> usize {
            if parts == 0 {
                end * end
            } else if end.is_multiple_of(2) {
                monotone!((0..=end).map(|k| term(parity(parts - 1, k) + (end - k).pow(2))).min()).unwrap()
            } else {
                monotone!((0..=end).map(|k| term(parity(parts - 1, k) + 9 * (end - k).pow(2))).min()).unwrap()
            }
        }
    }
    assert!((0..70).all(|end| memoized::parity(2, end) == plain::parity(2, end)));
    let (_, count) = terms(|| memoized::parity(2, 8000));
    assert!(count < 2 * 8000 * 20, "{count}");
}

#[test]
fn a_range_may_start_at_the_later_of_two() {
    twins! {
        #[memo_dp(at in 0..=goal, bottom_up)]
        pub fn leaps(goal: usize, at: usize) -> usize {
            monotone!(((at / 50 * 60).max(at + 1)..=goal).map(|k| term(leaps(goal, k) + (k - at).pow(2))).min()).unwrap_or(0)
        }
    }
    assert_eq!(memoized::leaps(125, 96), plain::leaps(125, 96));
    let (_, count) = terms(|| memoized::leaps(3000, 0));
    assert!(count < 3000 * 25, "{count}");
}

#[test]
fn each_function_of_a_group_has_its_own_trials() {
    #[memo_dp]
    mod group {
        use super::*;

        #[memo_dp(to in 0..=to, bottom_up)]
        pub fn short(to: usize) -> usize {
            monotone!((0..to).map(|k| term(short(k).min(long(k)) + (to - k).pow(2) + 10_000)).min())
                .unwrap_or(0)
        }

        #[memo_dp(to in 0..=to, bottom_up)]
        pub fn long(to: usize) -> usize {
            monotone!(
                (0..to).map(|k| term(short(k).min(long(k)) + (to - k).abs_diff(2000).pow(2))).min()
            )
            .unwrap_or(0)
        }
    }
    let (found, count) = terms(|| (group::short(8100), group::long(8100)));
    assert!(found == (12_000, 2500) && count < 4 * 8100 * 25, "{found:?} {count}");
}

#[test]
fn unwrapping_an_empty_range_that_is_never_reached_costs_nothing() {
    twins! {
        #[memo_dp(parts in 1..=parts, end in 0..=end, bottom_up)]
        pub fn layers(sums: &[u64], parts: usize, end: usize) -> u64 {
            if parts == 1 {
                return sums[end].pow(2);
            }
            monotone!((parts - 1..end).map(|k| term(layers(sums, parts - 1, k) + (sums[end] - sums[k]).pow(2))).min()).unwrap()
        }

        #[memo_dp(to in 0..=to, bottom_up)]
        pub fn line(first: usize, to: usize) -> usize {
            let fee = first + 5;
            if to == first {
                return 0;
            }
            monotone!((first..to).map(|k| term(line(first, k) + (to - k).pow(2) + fee)).min()).expect("a leap")
        }

        #[memo_dp(l in 0..=r, r in 0..=r, bottom_up)]
        pub fn intervals(l: usize, r: usize) -> usize {
            let len = r.wrapping_sub(l);
            if len == 1 {
                return 0;
            }
            monotone!((l + 1..r).map(|k| term(intervals(l, k) + intervals(k, r))).min()).unwrap() + len
        }
    }
    let sums = &sums(3000);
    assert_eq!(memoized::layers(sums, 4, 14), plain::layers(sums, 4, 14));
    assert_eq!(memoized::line(4, 18), plain::line(4, 18));
    assert_eq!(memoized::intervals(0, 9), plain::intervals(0, 9));
    let counts = [
        terms(|| memoized::layers(sums, 20, 3000)).1,
        terms(|| memoized::line(4, 30_000)).1,
        terms(|| memoized::intervals(0, 600)).1,
    ];
    assert!(counts.iter().all(|&count| count < 19 * 3000 * 13), "{counts:?}");
}

#[test]
fn floats_are_compared_by_their_total_order() {
    twins! {
        #[memo_dp(to in 0..=to, bottom_up, handle = table, steps = u32)]
        pub fn least(to: u32) -> f64 {
            let leap = |k| step!(k, term(least(k) + f64::from(to - k).powi(2) + 4.5));
            monotone!((0..to).map(leap).min_by(f64::total_cmp)).unwrap_or(0.0)
        }

        #[memo_dp(to in 0..=to, bottom_up)]
        #[allow(clippy::redundant_closure_for_method_calls)]
        pub fn most(to: u16) -> f32 {
            monotone!((0..to).map(|k| term(most(k) - f32::from(to - k).powi(2) - 9.0)).max_by(|a, b| a.total_cmp(b))).unwrap_or(0.0)
        }
    }
    assert_eq!((memoized::least(15), memoized::most(14)), (plain::least(15), plain::most(14)));
    assert_eq!(memoized::table(8).steps().collect::<Vec<_>>(), [6, 4, 2, 0]);
    let (found, count) = terms(|| (memoized::least(4000), memoized::most(3000)));
    assert!(found == (17_000.0, -18_000.0) && count < 7000 * 20, "{found:?} {count}");
}

#[test]
fn a_sweep_may_begin_with_many_empty_ranges() {
    #[memo_dp(from in 0..=50_000, bottom_up)]
    fn onward(last: usize, from: usize) -> usize {
        if from == last {
            return 0;
        }
        monotone!((from + 1..=last).map(|k| term(onward(last, k) + (k - from).pow(2))).min())
            .unwrap()
    }
    let (found, count) = terms(|| onward(2000, 0));
    assert!(found == 2000 && count < 2000 * 20, "{found} {count}");
}
