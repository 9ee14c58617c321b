// What the generated recurrences are built with, and checked by.
#![allow(warnings)]

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::__private::{limit_level, share_eagerly};
use memo_dp::{Finite, memo_dp, step};

const MASK: u64 = (1 << 30) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Finite)]
enum Hue { Red, Green, Blue }

/// Keys as numbers, so that one harness serves them all.
trait Numbered {
    const COUNT: i64 = 0;
    fn number(self) -> i64;
    fn numbered(number: i64) -> Self;
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Numbered for $ty {
            fn number(self) -> i64 { self as i64 }
            fn numbered(number: i64) -> Self { number as Self }
        }
    )*};
}

macro_rules! listed {
    ($($ty:ty: $values:expr;)*) => {$(
        impl Numbered for $ty {
            const COUNT: i64 = $values.len() as i64;
            fn number(self) -> i64 { $values.iter().position(|value| *value == self).unwrap() as i64 }
            fn numbered(number: i64) -> Self { $values[number as usize] }
        }
    )*};
}

integers!(usize u16 i16 i32 i64);
listed!(bool: [false, true]; Hue: [Hue::Red, Hue::Green, Hue::Blue]; Option<bool>: [None, Some(false), Some(true)];);

fn between<T: Numbered + Copy>(salt: u64, first: T, last: T) -> T {
    T::numbered(first.number() + salt as i64 % (last.number() - first.number() + 1))
}

fn hidden<T>(value: T) -> T { value }

static RUNS: AtomicUsize = AtomicUsize::new(0);

fn ran() { RUNS.fetch_add(1, Relaxed); }

thread_local!(static CACHE: RefCell<HashMap<Vec<i64>, u64>> = RefCell::default());

/// All that the oracle adds to the plain recursion, which would not finish on the larger inputs.
fn cached(key: Vec<i64>, body: impl FnOnce() -> u64) -> u64 {
    let value = CACHE.with_borrow(|cache| cache.get(&key).copied()).unwrap_or_else(body);
    CACHE.with_borrow_mut(|cache| cache.insert(key, value));
    value
}

static REACHED: RwLock<Option<HashSet<Vec<i64>>>> = RwLock::new(None);

/// Panics on a third of the keys that the oracle did not reach.
fn tread(key: &[i64]) {
    let is_reached = REACHED.read().unwrap().as_ref().unwrap().contains(key);
    assert!(is_reached || key.iter().sum::<i64>() % 3 != 0, "a mine");
}

fn lay_mines() {
    *REACHED.write().unwrap() = Some(CACHE.with_borrow(|cache| cache.keys().cloned().collect()));
}

/// A candidate is `own + factor * child`.
#[derive(Debug)]
struct Label { own: u64, factor: u64 }

struct Trace { labels: Vec<Label>, leaf: Vec<i64> }

macro_rules! steps {
    ($table:ident, $numbers:ident) => {{
        let mut state = $table.solution();
        while let Some(child) = state.children().next() { state = child; }
        Some(Trace { labels: $table.steps().collect(), leaf: $numbers(state.key()) })
    }};
}

/// What a handle gave.
struct Asked { gets: Vec<u64>, entries: Vec<(Vec<i64>, u64)>, value: u64, trace: Option<Trace> }

type Function = fn(&[u64], &[u64], &[i64]) -> u64;

struct Case {
    seed: u64,
    /// The values of each key.
    domain: fn(&[u64], &[u64]) -> Vec<RangeInclusive<i64>>,
    ours: Function,
    oracle: Function,
    /// Makes a handle for one key, and asks it for the others.
    handle: Option<fn(&[u64], &[u64], &[i64], &[Vec<i64>]) -> Asked>,
    counts_runs: bool,
    is_predictable: bool,
}

fn compare(case: &Case) {
    share_eagerly();
    let mut state = case.seed;
    let mut random = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state >> 40
    };
    let long = [(150, 1), (47, 38), (9, 14), (6, 7)][(case.domain)(&[], &[]).len() - 1];
    for (a, b) in [(1, 1), (2, 7), (8, 5), long] {
        let [a, b] = [a, b].map(|len| Vec::from_iter((0..len).map(|_| random() % 100)));
        let domain = (case.domain)(&a, &b);
        // The corners, of which one is farthest from the base cases, and a few keys between.
        let corner = |corner: usize| {
            let ends = domain.iter().enumerate().map(|(at, key)| [*key.start(), *key.end()][corner >> at & 1]);
            ends.collect()
        };
        let mut keys: Vec<Vec<_>> = (0..1 << domain.len().min(3)).map(corner).collect();
        keys.extend((0..3).map(|_| domain.iter().map(|key| between(random(), *key.start(), *key.end())).collect()));
        for (turn, key) in keys.iter().enumerate() {
            limit_level((turn % 3) as u8);
            check_key(case, &a, &b, key, &keys);
        }
    }
}

/// Hides the panics that drop a sweep.
fn quietly<R>(place: &str, work: impl FnOnce() -> R) -> R {
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    drop(std::panic::take_hook());
    outcome.unwrap_or_else(|why| panic!("{place}: {:?} {:?}", why.downcast_ref::<String>(), why.downcast_ref::<&str>()))
}

fn check_key(case: &Case, a: &[u64], b: &[u64], key: &[i64], others: &[Vec<i64>]) {
    let place = format!("seed {}, lengths {} and {}, key {key:?}", case.seed, a.len(), b.len());
    let oracle = |key: &[i64]| (case.oracle)(a, b, key);
    let cells = |extra: usize| (case.domain)(a, b).into_iter().map(|key| key.count() + extra).product::<usize>();
    // Otherwise a key may run in a hasty pass, a careful one, and each thread's top-down table; and
    // each thread may follow a few hundred keys outside the ranges.
    let most_runs = if case.is_predictable { cells(0) } else { 5 * cells(4) + 4 * 300 };
    let check_runs = || {
        let runs = RUNS.swap(0, Relaxed);
        assert!(!case.counts_runs || (1..=most_runs).contains(&runs), "{place}: {runs} runs, of at most {most_runs}");
    };
    RUNS.store(0, Relaxed);
    CACHE.take();
    let expected = oracle(key);
    lay_mines();
    assert_eq!(quietly(&place, || (case.ours)(a, b, key)), expected, "{place}");
    check_runs();

    let Some(handle) = case.handle else { return };
    others.iter().for_each(|other| drop(oracle(other)));
    lay_mines();
    let Asked { gets, entries, value, trace } = quietly(&place, || handle(a, b, key, others));
    assert_eq!(value, oracle(key), "{place}: value()");
    assert!(others.iter().all(|other| entries.iter().any(|entry| entry.0 == *other)), "{place}: entries()");
    for (other, found) in others.iter().cloned().zip(gets).chain(entries) {
        assert_eq!(found, oracle(&other), "{place}: the handle at {other:?}");
    }
    // Tracing runs the body again.
    let Some(Trace { labels, leaf }) = trace else { return check_runs() };
    let replayed = labels.iter().rfold(oracle(&leaf), |child, step| (step.own + step.factor * child) & MASK);
    assert_eq!(replayed, value, "{place}: {labels:?} from {leaf:?}");
}
