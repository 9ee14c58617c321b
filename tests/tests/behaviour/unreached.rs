//! Keys in the ranges that the recursion cannot reach, on which a body may hang or abort. Here it counts them.

use std::cell::Cell;

use memo_dp::capture;
use memo_dp_tests::{counted, ran, twins};

thread_local! {
    static STRAYS: Cell<usize> = const { Cell::new(0) };
}

fn visit(is_reached: bool) {
    ran();
    STRAYS.set(STRAYS.get() + usize::from(!is_reached));
}

/// The result of `work`, which must run `states` bodies at least, and none for a stray key.
#[track_caller]
fn swept<R>(states: usize, work: impl FnOnce() -> R) -> R {
    STRAYS.set(0);
    let (result, runs) = counted(work);
    assert!(
        STRAYS.get() == 0 && (states..2 * states).contains(&runs),
        "{} of {runs}",
        STRAYS.get()
    );
    result
}

macro_rules! with_options {
    ($($name:ident: $($option:ident)*;)*) => {$(
        mod $name {
            use super::*;

            // Top-down visits one state for each length.
            twins! {
                #[memo_dp(l in 0..=r, r in 0..=r, handle = intervals $(, $option)*)]
                pub fn interval(l: usize, r: usize) -> usize {
                    visit(l <= r);
                    if l == r {
                        return 0;
                    }
                    r.wrapping_sub(l) % 7 + if (l ^ r) & 2 == 0 { interval(l + 1, r) } else { interval(l, r - 1) }
                }
            }

            #[test]
            fn a_square_leaves_out_what_lies_below_its_diagonal() {
                let (expected, half) = (plain::interval(0, 200), 201 * 200 / 2);
                assert_eq!(swept(half, || memoized::interval(0, 200)), expected);
                assert_eq!(swept(half, || memoized::intervals(0, 200).value()), expected);
            }
        }
    )*};
}

with_options! {
    lenient: bottom_up;
    strict: bottom_up strict;
}

twins! {
    #[memo_dp(n in 0..=n, bottom_up, handle = sums)]
    pub fn down(n: usize) -> usize {
        if n == 1 {
            return 0;
        }
        visit(n > 1);
        if n % 4 < 2 { n + 77 } else { down(n - 1) + 1 }
    }

    #[memo_dp(n in 0..=2000, bottom_up, strict)]
    pub fn up(last: usize, n: usize) -> usize {
        if n == last {
            return 0;
        }
        visit(n < last);
        let rest = if n % 4 == 1 { n } else { up(last, n + 1) };
        rest + 1
    }

    #[memo_dp(l in 0..=9, r in 0..=9, bottom_up, strict, handle = gaps)]
    pub fn gap(l: i32, r: i32) -> i32 {
        if l >= r { l - r } else { gap(l + 1, r - 1) + gap(l, r - 1) + 1 }
    }

    #[memo_dp(row in 0..=30, column in 0..=30, bottom_up)]
    pub fn route(row: usize, column: usize) -> usize {
        ran();
        if row == 30 || column == 0 { row + column } else if row.is_multiple_of(2) { route(row + 1, column) } else { route(row, column - 1) + 1 }
    }
}

#[test]
fn a_sweep_starts_at_the_key_that_the_body_opens_with() {
    assert_eq!(swept(999, || memoized::down(1000)), plain::down(1000));
    assert_eq!(swept(999, || memoized::sums(1000).value()), plain::down(1000));
    assert_eq!(swept(1000, || memoized::up(1000, 0)), plain::up(1000, 0));
}

#[test]
fn a_captured_sweep_starts_there_too() {
    capture! {
        #[memo_dp(n in 0..=1000, bottom_up)]
        fn twos(n: usize) -> u32 {
            if n == 1 {
                return 0;
            }
            visit(n > 1);
            n.trailing_zeros() + twos(n - 1)
        }
    }
    assert_eq!(swept(999, || twos(50)), 47);
}

#[test]
fn a_key_that_is_left_out_is_solved_if_it_is_read_or_asked_for() {
    assert_eq!((memoized::down(0), memoized::sums(9).get(0)), (77, 77));
    let (table, mut seen) = (memoized::gaps(0, 9), Vec::new());
    assert_eq!((table.value(), table.get(7, 2)), (plain::gap(0, 9), 5));
    assert_eq!((memoized::gap(0, 9), memoized::gap(7, 2)), (plain::gap(0, 9), 5));
    table.for_each(|key, &value| seen.push((key, value)));
    seen.sort_unstable();
    let all = (0..100).map(|at| ((at / 10, at % 10), plain::gap(at / 10, at % 10)));
    assert_eq!((seen, table.stats().cells), (all.collect(), Some(100)));
    assert!(table.try_get(10, 2).is_err());
}

#[test]
fn a_path_that_crosses_the_diagonal_is_no_interval() {
    let expected = plain::route(0, 30);
    assert_eq!(swept(31 * 31, || memoized::route(0, 30)), expected);
}
