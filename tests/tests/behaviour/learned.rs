//! Functions without ranges, whose dense keys move to an array.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use memo_dp::__private::learn_eagerly;
use memo_dp::{FailureKind, memo_dp};
use memo_dp_tests::{Random, counted, ran};

/// The result of `work`, and how often an array moved in it.
fn moves<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let before = learn_eagerly(false);
    (work(), learn_eagerly(false) - before)
}

/// What a hash map by hand takes for these entries.
fn hashed_bytes<Entry>(states: usize) -> usize {
    (states * 8 / 7).next_power_of_two() * (size_of::<Entry>() + 1)
}

type Point = (i64, i64);

/// Each key has its own value, and calls nothing.
#[memo_dp(handle = squares)]
fn square(key: Point) -> u64 {
    ran();
    if key == (i64::MIN, 7) { square((0, 0)) } else { (key.0 ^ key.1.rotate_left(20)) as u64 }
}

/// Asks for each key twice, and returns the bytes that this takes and the moves.
fn ask(keys: impl Iterator<Item = Point> + Clone) -> (usize, usize) {
    let (table, distinct) = (squares((0, 0)), keys.clone().collect::<HashSet<_>>());
    let (((), runs), moved) = moves(|| {
        counted(|| {
            for (asked, key) in keys.clone().chain(keys).enumerate() {
                assert_eq!(table.get(key), (key.0 ^ key.1.rotate_left(20)) as u64);
                if asked % 1000 == 999 {
                    let stats = table.stats();
                    assert!(
                        stats.bytes <= 5 * hashed_bytes::<(Point, u64)>(stats.states),
                        "{stats}"
                    );
                }
            }
        })
    });
    let stats = table.stats();
    assert_eq!((runs, stats.states, stats.spilled, stats.cells), (distinct.len(), runs, 0, None));
    assert_eq!(table.entries().into_iter().map(|(key, _)| key).collect::<HashSet<_>>(), distinct);
    (stats.bytes, moved)
}

#[test]
fn dense_keys_take_less_than_hashing_wherever_they_lie() {
    let shapes: [&dyn Fn(i64, i64) -> Point; 7] = [
        &|x, y| (x, y),
        &|x, y| (-y, -x),
        &|x, y| (x - 100, y - 100),
        &|x, y| (i64::MAX - x, i64::MIN + y),
        &|x, y| (x * 10 + y / 20, x * 10 + y / 20 + y % 20),
        &|x, y| (x * 10 + y / 20, y % 20 - x * 10 - y / 20),
        &|x, y| (0, x * 200 + y),
    ];
    for (number, shape) in shapes.into_iter().enumerate() {
        let (bytes, moved) = ask((0..40_000).map(|at| shape(at / 200, at % 200)));
        assert!(
            bytes < hashed_bytes::<(Point, u64)>(40_000) && moved <= 40,
            "{number}: {bytes}, {moved}"
        );
    }
}

#[test]
fn sparse_keys_stay_hashed() {
    let mut random = Random(1);
    let keys: Vec<_> =
        (0..20_000).map(|_| [(); 2].map(|()| random.below(1 << 30) as i64).into()).collect();
    assert_eq!(ask(keys.into_iter()).1, 0);
    assert_eq!(ask((0..20_000).map(|at| (0, at * 1000))).1, 0);
}

#[test]
fn keys_that_drift_move_the_array_seldom() {
    let dense = (0..30_000).map(|at| (at / 150, at % 150));
    let (bytes, moved) =
        ask([(i64::MAX, i64::MIN), (-1 << 40, 5)].into_iter().chain(dense.clone()));
    assert!(
        bytes < hashed_bytes::<(Point, u64)>(30_000) && (1..=40).contains(&moved),
        "{bytes}, {moved}"
    );
    // A window that moves, ever more thinly; and a crowd that goes on to scatter within its bounds.
    assert!(ask((0..60_000).map(|at| (at / 30, at * at / 30_000 + at % 30))).1 <= 40);
    let far = (0..4000).map(|at| (at / 4, 20_000 - at % 4));
    assert!(
        ask(dense.chain(far).chain((0..20_000).map(|at| (at % 1000, at * 7919 % 20_000)))).1 <= 40
    );

    #[memo_dp(handle = table)]
    fn collatz(n: u64) -> u32 {
        ran();
        if n == 1 { 0 } else { 1 + collatz(if n.is_multiple_of(2) { n / 2 } else { 3 * n + 1 }) }
    }
    let table = table(1);
    let ((longest, runs), moved) = moves(|| counted(|| (1..100_000).map(|n| table.get(n)).max()));
    assert_eq!((longest, runs), (Some(350), table.stats().states));
    assert!((1..=40).contains(&moved), "{moved}");
}

#[test]
fn every_kind_of_integer_key_is_learned_through_an_alias_too() {
    type Count = u16;
    #[memo_dp]
    fn mixed(count: Count, (letter, wide): (char, i128), is_odd: bool) -> u64 {
        ran();
        if count == 0 || letter == 'z' {
            return wide.unsigned_abs() as u64 + u64::from(is_odd);
        }
        let next = char::from(letter as u8 + 1);
        mixed(count - 1, (letter, wide), !is_odd).wrapping_add(mixed(count, (next, -wide), is_odd))
    }
    let mut row = [4_u64; 26];
    for count in (0..100).rev() {
        let is_odd = u64::from(count % 2 == 1);
        row = if count == 99 { [3; 26] } else { row };
        row[25] = 3 + is_odd;
        (0..25).rev().for_each(|at| row[at] = row[at].wrapping_add(row[at + 1]));
    }
    let (found, moved) = moves(|| counted(|| mixed(100, ('a', 3), false)));
    assert_eq!(found, (row[0], 101 * 26 - 1));
    assert!(moved > 0);
}

#[test]
fn results_that_own_memory_move_and_are_dropped_once() {
    #[memo_dp(handle = table)]
    fn shared(token: &Rc<()>, x: i32, y: i32) -> (Rc<()>, i32) {
        assert!((x, y) != (44, 44));
        let most = if x.abs() + y == 90 {
            x
        } else {
            shared(token, x - 1, y + 1).1.max(shared(token, x + 1, y + 1).1)
        };
        (token.clone(), most)
    }
    let token = Rc::new(());
    let table = table(&token, 0, 0);
    let (failed, moved) = moves(|| catch_unwind(AssertUnwindSafe(|| table.value())).is_err());
    assert_eq!((failed, table.get(-2, 0).1, moved > 0), (true, 44, true));
    assert_eq!(Rc::strong_count(&token), 1 + table.stats().states);
    drop(table);
    assert_eq!(Rc::strong_count(&token), 1);
}

/// A cell of a number has no state beside it, so three of its values need another place.
#[test]
fn every_number_is_stored() {
    macro_rules! check {
        ($($ty:ty: $from_bits:expr;)*) => {$({
            let value = |n: usize| -> $ty { $from_bits(0xffff_ffff_9e37_79b6 + n as u64 % 7) };
            let expected = (0..=1000).map(value).collect::<Vec<_>>();
            macro_rules! with {
                ($options:tt) => {{
                    memo_dp::capture! {
                        #[memo_dp $options]
                        fn each(n: usize) -> $ty {
                            ran();
                            _ = (n.saturating_sub(2)..n).map(each).last();
                            value(n)
                        }
                    }
                    let (found, runs) = counted(|| (0..=1000).chain(0..=1000).map(each).collect::<Vec<_>>());
                    assert_eq!(format!("{found:?}"), format!("{:?}", [&expected[..]; 2].concat()));
                    assert!((1001..=1002).contains(&runs), "{runs}");
                }};
            }
            with!(());
            with!((n in 0..=1000));
            with!((n in 0..=1000, bottom_up));
        })*};
    }
    check! {
        u64: |bits| bits;
        i32: |bits| bits as i32;
        f32: |bits| f32::from_bits(bits as u32);
    }
}

#[test]
fn a_cycle_is_shown_though_the_array_moves_under_it() {
    #[memo_dp(handle = table)]
    fn round(length: u32, n: u32) -> u32 {
        round(length, (n + 1) % length)
    }
    for length in [2, 200, 5000] {
        let table = table(length, 0);
        for _ in 0..2 {
            let error = table.try_value().unwrap_err();
            let text = error.to_string();
            assert!(text.starts_with("cycle in round: n = 0 -> n = 1 -> "), "{text}");
            assert!(
                text.ends_with(&format!("n = {} -> n = 0{}", length - 1, crate::ADVICE)),
                "{text}"
            );
            assert_eq!((error.kind(), table.stats().states), (FailureKind::Cycle, 0));
        }
    }
}

#[test]
fn a_watcher_may_move_the_array() {
    #[memo_dp(handle = table)]
    fn paths(x: u32, y: u32) -> u64 {
        if x == 0 || y == 0 { 1 } else { paths(x - 1, y).wrapping_add(paths(x, y - 1)) }
    }
    let mut expected = HashMap::new();
    for (x, y) in (0..=150_u32).flat_map(|x| (0..=150_u32).map(move |y| (x, y))) {
        let inner = || u64::wrapping_add(expected[&(x - 1, y)], expected[&(x, y - 1)]);
        expected.insert((x, y), if x == 0 || y == 0 { 1 } else { inner() });
    }
    memo_dp::__private::report_eagerly();
    let (table, mut asked) = (table(40, 40), 0);
    let found = table.try_value_with(|_| {
        asked = (asked + 1).min(150);
        assert_eq!(table.get(asked, asked / 2), expected[&(asked, asked / 2)]);
        ControlFlow::Continue(())
    });
    assert_eq!(found, Ok(expected[&(40, 40)]));
    let entries = table.entries();
    assert_eq!(entries.len(), entries.iter().collect::<HashSet<_>>().len());
    assert!(entries.into_iter().all(|(key, value)| expected[&key] == value));
}
