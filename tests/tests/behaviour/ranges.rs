//! Arrays: ranges never change an answer.

use memo_dp::{Finite, memo_dp};
use memo_dp_tests::{counted, ran, twins};
use proptest::prelude::*;

use crate::{FIB_60, seeded};

twins! {
    #[memo_dp(i in ends[0]..ends[1], j in ends[2]..=ends[3], handle = table)]
    pub fn grid(ends: [i32; 4], i: i32, j: i32) -> i64 {
        ran();
        if i < -3 || j < -3 { return i64::from(i * 7 + j + ends[0]); }
        grid(ends, i - 1, j) - 2 * grid(ends, i, j - 1)
    }

    #[memo_dp(l in 0..coins.len(), r in |l| l + 1..=coins.len(), handle = rounds)]
    pub fn lead(coins: &[i64], l: usize, r: usize) -> i64 {
        ran();
        if l == r { 0 } else { (coins[l] - lead(coins, l + 1, r)).max(coins[r - 1] - lead(coins, l, r - 1)) }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_ranges_give_the_plain_answer(ends in prop::array::uniform4(-6..6i32), i in -3..4i32, j in -3..4i32) {
        let table = memoized::table(ends, i, j);
        let (value, runs) = counted(|| table.value());
        prop_assert_eq!(value, plain::grid(ends, i, j));
        prop_assert_eq!((runs, table.stats().states), (((i + 5) * (j + 5) - 1) as usize, runs));
        let is_outside = |((i, j), _): &(_, i64)| !(ends[0]..ends[1]).contains(i) || !(ends[2]..=ends[3]).contains(j);
        prop_assert_eq!(table.stats().spilled, table.entries().iter().filter(|entry| is_outside(entry)).count());
    }

    #[test]
    fn a_triangle_holds_just_its_cells(coins in prop::collection::vec(0..50i64, 0..11)) {
        let (n, table) = (coins.len(), memoized::rounds(&coins, 0, coins.len()));
        prop_assert_eq!(table.stats().bytes, n * (n + 1) / 2 * 8);
        prop_assert_eq!(table.value(), plain::lead(&coins, 0, n));
        prop_assert_eq!((table.stats().states, table.stats().spilled), ((n + 1) * (n + 2) / 2, n + 1));
        prop_assert!(table.entries().into_iter().all(|((l, r), value)| value == plain::lead(&coins, l, r)));
    }
}

#[test]
fn the_ends_of_types() {
    #[memo_dp(n in u64::MAX - 60..=u64::MAX, strict)]
    fn top(n: u64) -> u64 {
        ran();
        if u64::MAX - n < 2 { u64::MAX - n } else { top(n + 1) + top(n + 2) }
    }
    #[memo_dp(n in i8::MIN..=i8::MAX, strict)]
    fn whole(n: i8) -> u64 {
        ran();
        n.checked_sub(1).map_or(0, |less| whole(less) / 2 + whole(less) / 2 + 2)
    }
    #[memo_dp(n in -(1 << 100)..-(1 << 100) + 9, handle = wide_table)]
    fn wide(n: i128) -> u8 {
        if n % (1 << 64) == 0 { 0 } else { wide(n - 1) + 1 }
    }
    assert_eq!(counted(|| top(u64::MAX - 60)), (FIB_60, 61));
    assert_eq!(counted(|| whole(i8::MAX)), (510, 256));
    let table = wide_table(-(1 << 100) + 3);
    assert_eq!(
        (table.value(), table.get(-(1 << 100) + (1 << 64) + 1), table.stats().spilled),
        (3, 1, 2)
    );
}

#[test]
fn characters_step_over_the_surrogates() {
    #[memo_dp(c in '\u{d7fe}'..='\u{e001}', strict, handle = table, bottom_up)]
    fn rank(c: char) -> u32 {
        ('\u{d7fe}'..c).map(|before| rank(before) + 1).max().unwrap_or(0)
    }
    let table = table('\u{e001}');
    assert_eq!((table.value(), table.stats().states, rank('\u{e000}')), (3, 4, 2));
}

#[test]
fn finite_keys_need_no_range_and_no_other_trait() {
    #[derive(Finite)]
    enum Side {
        Left = 700,
        Right = -3,
    }
    #[memo_dp(n in 0..=n)]
    #[allow(clippy::needless_pass_by_value)]
    fn count(n: u64, side: Side, last: Option<(bool, i8)>, byte: u8) -> u64 {
        ran();
        if n == 0 {
            return u64::from(
                matches!(side, Side::Right) && last == Some((true, -128)) && byte == 255,
            );
        }
        count(n - 1, Side::Left, None, 0) + count(n - 1, Side::Right, Some((true, -128)), 255)
    }
    assert_eq!(counted(|| count(4, Side::Left, Some((false, 127)), 1)), (8, 9));
}

#[test]
fn collatz_spills_past_its_range() {
    #[memo_dp(n in 0..1000, handle = table)]
    fn collatz(n: u64) -> u32 {
        ran();
        if n == 1 { 1 } else { 1 + collatz(if n.is_multiple_of(2) { n / 2 } else { 3 * n + 1 }) }
    }
    let table = table(1);
    let (longest, runs) = counted(|| (1..1000).map(|n| (table.get(n), n)).max());
    assert_eq!(
        (longest, table.stats().states, table.stats().spilled),
        (Some((179, 871)), runs, runs - 999)
    );
}

#[test]
fn a_narrow_band_over_a_long_range() {
    #[memo_dp(i in 0..=i, j in |i| i - 1..=i + 1, strict)]
    fn band(i: i64, j: i64) -> u64 {
        ran();
        if i == 0 {
            1
        } else {
            (i - 2..=i).filter(|k| (k - j).abs() <= 1).map(|k| band(i - 1, k)).max().unwrap_or(0)
        }
    }
    assert_eq!(counted(|| band(100_000, 100_000)), (1, 200_001));
}

#[test]
fn ranges_are_evaluated_once() {
    fn end(n: u64) -> u64 {
        ran();
        n
    }
    #[memo_dp(i in 0..=end(i), j in 0..=end(j), bottom_up)]
    fn paths(i: u64, j: u64) -> u64 {
        if i == 0 || j == 0 { 1 } else { paths(i - 1, j) + paths(i, j - 1) }
    }
    assert_eq!(counted(|| paths(20, 20)), (137_846_528_820, 2));
}

#[test]
fn ranges_too_large_for_an_array_count_as_not_written() {
    macro_rules! check {
        ($($option:tt)*) => {{
            #[memo_dp(i in 0..=words.len(), used in 0..=width, handle = table, steps = bool, $($option)*)]
            fn lines(words: &[usize], width: usize, i: usize, used: usize) -> u32 {
                ran();
                let Some(&word) = words.get(i) else { return 1 };
                let broken = memo_dp::step!(true, 1 + lines(words, width, i + 1, word));
                if used + word > width {
                    return broken;
                }
                broken.min(memo_dp::step!(false, lines(words, width, i + 1, used + word)))
            }
            let words = [1; 30];
            for width in [usize::MAX, usize::MAX / 31 - 1, 1 << 50] {
                let (found, runs) = counted(|| lines(&words, width, 0, 0));
                assert!(found == 1 && runs < 1000, "{width}: {found} in {runs} runs");
                let table = table(&words, width, 0, 0);
                assert_eq!(table.steps().collect::<Vec<_>>(), [false; 30]);
                assert_eq!((table.entries().len(), table.stats().states), (466, 466));
            }
        }};
    }
    check!();
    check!(bottom_up);

    #[memo_dp(n in 0..=n, bottom_up)]
    fn halves(n: u64, is_odd: bool) -> u32 {
        if n == 0 { is_odd.into() } else { halves(n / 2, !is_odd) + 2 }
    }
    assert_eq!([1 << 50, u64::MAX].map(|n| halves(n, false)), [103, 128]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "it takes sixteen million states")]
fn dense_keys_in_ranges_too_large_fail_in_the_end() {
    #[memo_dp(n in 0..=u64::MAX, handle = table)]
    fn leaves(n: u64) -> u64 {
        if n >> 40 > 0 { 1 } else { leaves(2 * n) + leaves(2 * n + 1) }
    }
    let table = table(1);
    assert_eq!(table.try_value().unwrap_err().kind(), memo_dp::FailureKind::TooLarge);
    assert!(table.stats().states.abs_diff(1 << 24) < 50);
}
