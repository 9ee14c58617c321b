//! Every schedule can stop after any few cells, and goes on from there.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::__private::{check_terms, force_chunks, report_eagerly, share_eagerly};
use memo_dp::{FailureKind, memo_dp, monotone};

/// Stops a handle's sweep at every report. It must come to a plain call's results at `$root` and at `$other`,
/// with at most `$more` runs beyond those of a sweep that nobody stops.
macro_rules! stop_and_go {
    ($more:expr, [$($options:tt)*] fn $f:ident $params:tt $body:block => $root:tt, $other:tt) => {{
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        #[memo_dp($($options)*, handle = table)]
        fn $f $params -> u64 { RUNS.fetch_add(1, Relaxed); $body }
        let expected = [$f $root, $f $other];
        report_eagerly();
        share_eagerly();
        for chunks in [None, Some(5)] {
            force_chunks(chunks);
            RUNS.store(0, Relaxed);
            assert_eq!(table $root.value(), expected[0]);
            let (unstopped, table, mut stops) = (RUNS.swap(0, Relaxed), table $root, 0);
            let value = loop {
                match table.try_value_with(|_| Break(())) {
                    Ok(value) => break value,
                    Err(error) => assert_eq!(error.kind(), FailureKind::Stopped),
                }
                stops += 1;
                assert!(stops <= 2 * unstopped, "no progress, with chunks of {chunks:?}");
            };
            let runs = RUNS.load(Relaxed);
            assert!(stops > 20 && runs <= unstopped + $more, "{runs} runs of {unstopped} in {stops} stops");
            assert_eq!([value, table.get $other], expected, "with chunks of {chunks:?}");
        }
    }};
}

#[test]
fn a_window() {
    stop_and_go!(0, [n in 0..=n, bottom_up] fn f(n: usize) {
        if n < 3 { 1 } else { (f(n - 1) + 2 * f(n - 3)) % 1009 }
    } => (300), (157));
    stop_and_go!(0, [n in 0..=n, bottom_up] fn f(n: usize) {
        if n < 30 { n as u64 } else { (f(n - 1) + 2 * f(n - 30)) % 1009 }
    } => (300), (157));
}

#[test]
fn layers() {
    stop_and_go!(0, [i in 0..=i, j in 0..=j, bottom_up] fn f(i: usize, j: usize) {
        if i < 2 { j as u64 } else { (f(i - 1, j / 2) + 3 * f(i - 2, j)) % 1009 }
    } => (30, 40), (17, 23));
    stop_and_go!(0, [i in 0..=i, j in 0..=j, parallel] fn f(i: usize, j: usize) {
        if i < 2 { j as u64 } else { (f(i - 1, j / 2) + 3 * f(i - 2, j)) % 1009 }
    } => (30, 40), (17, 23));
    stop_and_go!(0, [i in 0..=i, j in 0..=j, bottom_up] fn f(i: usize, j: usize) {
        if i == 0 || j == 0 { 1 } else { (f(i, j / 2) + 3 * f(i - 1, j)) % 1009 }
    } => (30, 40), (17, 23));
}

#[test]
fn rows_short_and_long() {
    for width in [9, 90] {
        stop_and_go!(0, [i in 0..=i, j in 0..=j, bottom_up] fn f(i: usize, j: usize) {
            if i < 2 || j == 0 { 1 } else { (f(i - 2, j - 1) + 3 * f(i - 1, j)) % 1009 }
        } => (30, width), (17, 5));
    }
}

#[test]
fn a_wavefront() {
    for side in [12, 80] {
        stop_and_go!(0, [i in 0..=i, j in 0..=j, bottom_up] fn f(i: usize, j: usize) {
            if i == 0 || j < 2 { 1 } else { (f(i, j - 2) + 3 * f(i - 1, j) + f(i - 1, j - 1)) % 1009 }
        } => (side, side), (7, 11));
    }
    stop_and_go!(0, [i in 0..=i, j in 0..=j, parallel] fn f(i: usize, j: usize) {
        if i == 0 || j < 2 { 1 } else { (f(i, j - 2) + 3 * f(i - 1, j)) % 1009 }
    } => (80, 80), (47, 31));
}

#[test]
fn schedules_that_hold_every_cell() {
    stop_and_go!(0, [l in 0..=r, r in |l| l..=r, bottom_up] fn f(l: usize, r: usize) {
        (l + 1..r).map(|k| f(l, k) + f(k, r) + (k * r % 7) as u64).min().unwrap_or(1)
    } => (0, 30), (4, 19));
    stop_and_go!(0, [n in 0..=n, bottom_up] fn f(n: usize) {
        if n < 2 { 1 } else { (f(n / 2) + 3 * f(n - 1)) % 1009 }
    } => (300), (157));
    stop_and_go!(0, [i in 0..=i, j in 0..=j, parallel] fn f(i: usize, j: usize) {
        if i < 2 { j as u64 } else { (f(i - 1 - i / 3, j / 2) + 3 * f(i - 1, j)) % 1009 }
    } => (30, 40), (17, 23));
}

#[test]
fn each_key_in_turn() {
    // A state that is running at a stop begins again.
    stop_and_go!(300, [n in 0..=n, bottom_up] fn f(n: usize) {
        if n == 0 { 1 } else { f(std::convert::identity(n - 1)) * 3 % 1009 }
    } => (300), (157));
}

#[test]
fn the_schedules_of_monotone() {
    check_terms(0);
    stop_and_go!(0, [i in 0..=i, j in 0..=j, bottom_up] fn f(i: usize, j: usize) {
        if i == 0 { (j * j) as u64 } else { monotone!((0..=j).map(|k| f(i - 1, k) + (j - k).pow(2) as u64).min()).unwrap_or(0) }
    } => (12, 60), (7, 33));
    stop_and_go!(0, [n in 0..=n, bottom_up] fn f(n: usize) {
        monotone!((0..n).map(|k| f(k) + 20 + (n - k).pow(2) as u64).min()).unwrap_or(0)
    } => (300), (157));
    stop_and_go!(0, [l in 0..=r, r in |l| l..=r, bottom_up] fn f(l: usize, r: usize) {
        monotone!((l + 1..r).map(|k| f(l, k) + f(k, r)).min()).map_or(0, |best| best + (r - l) as u64)
    } => (0, 30), (4, 19));
}

#[test]
fn short_rows_that_meet_poison_keep_to_their_chunks() {
    #[memo_dp(i in 0..=last, j in 0..8, bottom_up, handle = table)]
    fn f(last: usize, edge: usize, i: usize, j: usize) -> u64 {
        if i == 0 || j == 0 || (j >= 8 && i < edge) {
            return (i + j) as u64;
        }
        f(last, edge, i - 1, j + 1).wrapping_mul(3) ^ f(last, edge, i - 1, j - 1)
    }
    force_chunks(Some(20));
    for edge in (300..400).step_by(7) {
        let (table, mut sum) = (table(403, edge, 403, 3), 0);
        assert_eq!(table.value(), f(403, edge, 403, 3));
        table.for_each(|key, &value| sum += if key == (390, 2) { value } else { 0 });
        assert_eq!([sum, table.get(390, 2)], [f(403, edge, 390, 2); 2]);
    }
}

#[test]
fn a_watchers_own_question_has_no_budget() {
    #[memo_dp(n in 0..100, bottom_up, handle = table)]
    fn f(n: usize) -> usize {
        if n < 100 || n == 4000 { 0 } else { f(std::convert::identity(n + 1)) + 1 }
    }
    report_eagerly();
    let (table, mut answers) = (table(99), Vec::new());
    let value = table.try_value_with(|_| {
        answers.push(table.get(100));
        Continue(())
    });
    assert_eq!((value, answers.first()), (Ok(0), Some(&3900)));
}

#[test]
fn what_a_wavefront_passed_before_a_panic_is_listed() {
    #[memo_dp(i in 0..4, j in 0..4, bottom_up, handle = table)]
    fn f(i: usize, j: usize) -> usize {
        assert!(i + j < 5);
        if i == 0 || j == 0 { 1 } else { f(i - 1, j) + f(i, j - 1) }
    }
    force_chunks(Some(8));
    let table = table(1, 1);
    assert_eq!([table.value(), table.get(2, 1)], [2, 3]);
    assert!([((1, 1), 2), ((2, 1), 3)].iter().all(|entry| table.entries().contains(entry)));
}
