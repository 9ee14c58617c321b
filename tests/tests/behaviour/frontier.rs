//! With `monotone!`, no state beyond the question bounds another or fails a check.

use memo_dp::__private::check_terms;
use memo_dp::{FailureKind, capture, monotone};
use memo_dp_tests::twins;

use crate::range_query::{term, terms};

const MOST: usize = 3000;

/// The prefix sums of `n` items, in an array for the largest input. Past them the costs do not qualify.
fn sums(n: usize) -> Vec<i64> {
    (0..=MOST).map(|at| if at <= n { at } else { at * 7919 % 13 } as i64).collect()
}

twins! {
    #[memo_dp(parts in 1..=9, end in 0..=MOST, bottom_up, handle = splits)]
    pub fn split(sums: &[i64], parts: usize, end: usize) -> i64 {
        if parts == 1 {
            return sums[end].pow(2);
        }
        monotone!((0..=end).map(|k| term(split(sums, parts - 1, k) + (sums[end] - sums[k]).pow(2))).min()).unwrap()
    }

    #[memo_dp(to in 0..=MOST, bottom_up, handle = leaps)]
    pub fn leap(sums: &[i64], to: usize) -> i64 {
        monotone!((0..to).map(|k| term(leap(sums, k) + (sums[to] - sums[k]).pow(2) + 4)).min()).unwrap_or(0)
    }

    #[memo_dp(from in 0..=MOST, bottom_up)]
    pub fn onward(sums: &[i64], from: usize) -> i64 {
        let cost = |k: usize| (sums[MOST - from] - sums[MOST - k]).pow(2) + 4;
        monotone!((from + 1..=MOST).map(|k| term(onward(sums, k) + cost(k))).min()).unwrap_or(0)
    }

    #[memo_dp(l in 0..=300, r in |l| l..=300, bottom_up, handle = merges)]
    pub fn merge(sums: &[i64], l: usize, r: usize) -> i64 {
        let parts = monotone!((l + 1..r).map(|k| term(merge(sums, l, k) + merge(sums, k, r))).min());
        parts.map_or(0, |parts| parts + sums[r] - sums[l])
    }

    #[memo_dp(parts in 0..=9, end in 0..=6, bottom_up, handle = sways)]
    pub fn sway(parts: usize, end: usize) -> usize {
        if parts == 0 {
            return end;
        }
        let beside = if end == 0 { sway(parts - 1, end + 1) } else { sway(parts - 1, end - 1) };
        beside + monotone!((0..=end).map(|k| term(sway(parts - 1, k) + (end - k).pow(2))).min()).unwrap()
    }
}

#[test]
fn ranges_sized_for_the_largest_input_change_no_answer() {
    for (n, checked) in (1..=12).flat_map(|n| [(n, 0), (n, 1), (n, usize::MAX)]) {
        let sums = &sums(n);
        check_terms(checked);
        let expected = [plain::split(sums, 3, n), plain::leap(sums, n), plain::merge(sums, 0, n)];
        let called =
            [memoized::split(sums, 3, n), memoized::leap(sums, n), memoized::merge(sums, 0, n)];
        let asked = [
            memoized::splits(sums, 3, n).value(),
            memoized::leaps(sums, n).value(),
            memoized::merges(sums, 0, n).value(),
        ];
        assert_eq!([called, asked,], [expected; 2]);
        assert_eq!(memoized::onward(sums, MOST - n), expected[1]);
    }
}

#[test]
fn a_small_question_pays_for_no_state_beyond_it() {
    let sums = &sums(100);
    let counts = [
        terms(|| memoized::splits(sums, 3, 100).value()).1,
        terms(|| memoized::leap(sums, 100)).1,
        terms(|| memoized::onward(sums, MOST - 100)).1,
        terms(|| memoized::merge(sums, 0, 30)).1,
    ];
    assert!(counts.iter().all(|&count| count < 2000), "{counts:?}");
}

#[test]
fn a_rising_loop_of_questions_takes_n_log_n_terms() {
    let sums = &sums(MOST);
    let (leaps, count) = terms(|| {
        capture! {
            #[memo_dp(to in 0..=MOST, bottom_up)]
            fn leap(to: usize) -> i64 {
                monotone!((0..to).map(|k| term(leap(k) + (sums[to] - sums[k]).pow(2) + 4)).min()).unwrap_or(0)
            }
        }
        (0..=MOST).map(leap).collect::<Vec<_>>()
    });
    assert!((0..=MOST).all(|to| leaps[to] == 4 * to as i64 + to as i64 % 2));
    assert!(count < MOST * 50, "{count}");
    let table = memoized::splits(sums, 2, 0);
    let (is_right, count) =
        terms(|| (0..=MOST).all(|end| table.get(2, end) == (end * end).div_ceil(2) as i64));
    assert!(is_right && count < MOST * if cfg!(debug_assertions) { 2000 } else { 100 }, "{count}");
}

#[test]
fn a_loop_of_questions_goes_through_rows_that_are_read_both_ways() {
    let table = memoized::sways(0, 3);
    let (answers, count) = terms(|| [0, 1, 2, 3, 4, 5, 6].map(|parts| table.get(parts, 3)));
    let (expected, plainly) = terms(|| [0, 1, 2, 3, 4, 5, 6].map(|parts| plain::sway(parts, 3)));
    assert_eq!(answers, expected);
    assert!(count < plainly / 2, "{count} of {plainly}");
}

#[test]
fn a_loop_of_questions_is_not_failed_by_the_states_beyond_it() {
    for n in [5, 9, 33, 100, 700] {
        let sums = &sums(n);
        check_terms(1);
        let (splits, leaps) = (memoized::splits(sums, 2, 0), memoized::leaps(sums, 0));
        for end in 0..=n {
            let expected =
                [(end * end).div_ceil(2), 4 * end + end % 2].map(|value| Ok(value as i64));
            assert_eq!([splits.try_get(2, end), leaps.try_get(end)], expected, "{end} of {n}");
        }
        assert_eq!(leaps.try_get(MOST).unwrap_err().kind(), FailureKind::NotMonotone);
    }
}

/// Sizes that come round, so that a cost is far from convex in `k`; and nothing after `n` of them.
fn uneven(n: usize, stride: usize) -> Vec<i64> {
    let mut sums = vec![0; MOST + 1];
    (0..n).for_each(|at| sums[at + 1] = sums[at] + (at * stride % 20) as i64);
    sums
}

#[test]
fn no_state_beyond_a_loop_of_questions_bounds_it_falsely() {
    #[memo_dp::memo_dp(to in 0..=MOST, bottom_up, handle = backs)]
    fn back(sums: &[i64], to: usize) -> i64 {
        monotone!((0..to).map(|k| back(sums, k) + (sums[to] - sums[k]).pow(2) + 500).min())
            .unwrap_or(0)
    }
    #[memo_dp::memo_dp(from in 0..=MOST, bottom_up, handle = aheads)]
    fn ahead(sums: &[i64], from: usize) -> i64 {
        let cost = |k: usize| (sums[MOST - from] - sums[MOST - k]).pow(2) + 500;
        monotone!((from + 1..=MOST).map(|k| ahead(sums, k) + cost(k)).min()).unwrap_or(0)
    }
    #[memo_dp::memo_dp(parts in 1..=4, end in 0..=MOST, bottom_up, handle = floats)]
    fn float(sums: &[i64], parts: usize, end: usize) -> f64 {
        let own = |k: usize| ((sums[end] - sums[k]) as f64).powi(2);
        if parts == 1 {
            return own(0);
        }
        monotone!((0..=end).map(|k| float(sums, parts - 1, k) + own(k)).min_by(f64::total_cmp))
            .unwrap()
    }
    check_terms(1);
    for (n, stride) in (66..if cfg!(debug_assertions) { 69 } else { 80 })
        .chain([191])
        .flat_map(|n| [(n, 7), (n, 13)])
    {
        let sums = &uneven(n, stride);
        let (backs, aheads, floats) = (backs(sums, 0), aheads(sums, MOST), floats(sums, 4, 0));
        for end in 0..=n {
            let expected = back(sums, end);
            assert_eq!([backs.get(end), aheads.get(MOST - end)], [expected; 2], "{end} of {n}");
            assert_eq!(floats.get(4, end), float(sums, 4, end), "{end} of {n}");
        }
    }
}

#[test]
fn a_read_beyond_the_question_gets_a_real_result_from_a_sweep() {
    twins! {
        #[memo_dp(parts in 0..=parts, end in 0..=2000, bottom_up, handle = table)]
        pub fn drift(shift: i64, parts: usize, end: i64) -> i64 {
            if parts == 0 {
                return end % 7;
            }
            monotone!((0..=(end - shift).min(2000)).map(|k| term(drift(shift, parts - 1, k) + (end - k).pow(2))).min()).unwrap_or(0)
        }
    }
    assert_eq!(memoized::drift(-3, 3, 9), plain::drift(-3, 3, 9));
    assert_eq!(memoized::table(-3, 3, 9).value(), plain::drift(-3, 3, 9));
    let solves: [&dyn Fn() -> i64; 2] =
        [&|| memoized::drift(-500, 3, 400), &|| memoized::table(-500, 3, 400).value()];
    for solve in solves {
        let (found, count) = terms(solve);
        assert!(found == 1 && count < 400_000, "{found} {count}");
    }
}

#[test]
fn cells_beyond_the_question_hold_no_padding() {
    twins! {
        #[memo_dp(parts in 0..=parts, end in 0..=99, bottom_up)]
        pub fn layers(peek: usize, parts: usize, end: usize) -> usize {
            if parts == 0 {
                return end * end;
            }
            let least = monotone!((0..=end).map(|k| layers(peek, parts - 1, k) + (end - k).pow(2)).min());
            least.unwrap() + if end == 5 { layers(peek, parts - 1, peek) } else { 0 }
        }

        #[memo_dp(l in 0..=40, r in |l| l..=40, bottom_up)]
        pub fn intervals(peek: usize, l: usize, r: usize) -> usize {
            let least = monotone!((l + 1..r).map(|k| intervals(peek, l, k) + intervals(peek, k, r)).min());
            least.map_or(0, |least| least + r - l) + if (l, r) == (0, 5) { intervals(peek, 2, peek) } else { 0 }
        }
    }
    assert_eq!(memoized::layers(9, 2, 5), plain::layers(9, 2, 5));
    assert_eq!(memoized::intervals(9, 0, 5), plain::intervals(9, 0, 5));
}
