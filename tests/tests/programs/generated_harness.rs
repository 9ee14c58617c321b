// What the generated recurrences are built with, and checked by.
#![allow(warnings)]

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::__private::{force_chunks, learn_eagerly, limit_level, report_eagerly, share_eagerly};
use memo_dp::{Error, FailureKind, Finite, Stats, memo_dp, step};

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

/// Any key indexes it.
struct Ring<T>([T; 3]);

impl<K: Numbered, T> std::ops::Index<K> for Ring<T> {
    type Output = T;
    fn index(&self, key: K) -> &T { &self.0[key.number().rem_euclid(3) as usize] }
}

static GRID: Ring<Ring<u64>> = Ring([Ring([3, 1, 4]), Ring([1, 5, 9]), Ring([2, 6, 5])]);

fn hidden<T>(value: T) -> T { value }

static RUNS: AtomicUsize = AtomicUsize::new(0);

/// The run that panics.
static FUSE: AtomicUsize = AtomicUsize::new(usize::MAX);

fn ran() { assert!(RUNS.fetch_add(1, Relaxed) != FUSE.load(Relaxed), "a fuse"); }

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
    let is_reached = REACHED.read().unwrap().as_ref().is_none_or(|reached| reached.contains(key));
    assert!(is_reached || key.iter().sum::<i64>() % 3 != 0, "a mine");
}

fn lay_mines() {
    *REACHED.write().unwrap() = Some(CACHE.with_borrow(|cache| cache.keys().cloned().collect()));
}

type Function = fn(&[u64], &[u64], &[i64]) -> u64;

struct Case {
    seed: u64,
    /// The values of each key.
    domain: fn(&[u64], &[u64]) -> Vec<RangeInclusive<i64>>,
    ours: Function,
    oracle: Function,
    /// Makes a handle for a key, and lends it.
    handle: Option<fn(&[u64], &[u64], &[i64], &mut dyn FnMut(&Table))>,
    /// Whether a key of the domain is in the ranges; `None` if they go past the domain.
    is_in_ranges: Option<fn(&[i64]) -> bool>,
    mask: u64,
    counts_runs: bool,
    is_predictable: bool,
    /// What the plan says.
    call_sweeps: bool,
    handle_sweeps: bool,
    swept_depth: usize,
    uses_threads: bool,
}

/// One input of a case.
struct Trial<'a> { case: &'a Case, a: &'a [u64], b: &'a [u64], key: &'a [i64], place: String }

impl Trial<'_> {
    fn oracle(&self, key: &[i64]) -> u64 { (self.case.oracle)(self.a, self.b, key) }

    fn domain(&self) -> Vec<RangeInclusive<i64>> { (self.case.domain)(self.a, self.b) }

    /// Runs `question`, and prints the course that it took. A predictable sweep must not have gone top-down.
    fn watch<R>(&self, asker: &str, plan_sweeps: bool, question: impl FnOnce() -> R) -> R {
        AWAITS_WORKERS.store(!cfg!(bundle) && self.case.uses_threads && self.case.is_predictable && self.a.len() > 5, Relaxed);
        let (answer, nesting) = Nesting::of(question);
        AWAITS_WORKERS.store(false, Relaxed);
        let Some(course) = nesting.course(self.case.swept_depth) else { return answer };
        print!("{asker}:{course} ");
        // An optimised build solves tiny intervals top-down.
        let may_decline = !cfg!(debug_assertions) && self.domain().into_iter().map(Iterator::count).product::<usize>() <= 256;
        let must_sweep = plan_sweeps && self.case.is_predictable && !may_decline;
        assert!(!must_sweep || matches!(course, "swept" | "shared"), "the {asker} was not swept: {nesting:?}");
        answer
    }

    /// The runs since the last check must be those of at most `sweeps` solves.
    fn check_runs(&self, sweeps: usize, what: &str) {
        let cells = |extra: usize| self.domain().into_iter().map(|key| key.count() + extra).product::<usize>();
        // A sweep first runs one cell alone. If it is not predictable, a key may run on the fast path, the slow one,
        // and each thread's top-down table; and each thread may follow a few hundred keys outside the ranges.
        let most = sweeps * if self.case.is_predictable { cells(0) + 1 } else { 5 * cells(4) + 4 * 300 };
        // A bundle may run a lost cell's neighbours again, and fills a block up to twice after its sweep has passed it.
        let most = most * if cfg!(bundle) { 3 } else { 1 };
        let runs = RUNS.swap(0, Relaxed);
        assert!(!self.case.counts_runs || (1..=most).contains(&runs), "{what}: {runs} runs, of at most {most}");
    }
}

struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        self.0 >> 40
    }

    fn key_in(&mut self, domain: &[RangeInclusive<i64>]) -> Vec<i64> {
        domain.iter().map(|key| between(self.roll(), *key.start(), *key.end())).collect()
    }
}

fn compare(case: &Case) {
    share_eagerly();
    report_eagerly();
    let moves = learn_eagerly(true);
    let dice = &mut Dice(case.seed);
    // A triangle takes anti-diagonals from 63 items on.
    let long = [(150, 1), (66, 35), (9, 14), (6, 7)][(case.domain)(&[], &[]).len() - 1];
    for (a, b) in [(1, 1), (2, 7), (8, 5), long] {
        let [a, b] = [a, b].map(|len| Vec::from_iter((0..len).map(|_| dice.roll() % 100)));
        let domain = (case.domain)(&a, &b);
        // The corners, of which one is farthest from the base cases, and a few keys between.
        let corner = |corner: usize| {
            let ends = domain.iter().enumerate().map(|(at, key)| [*key.start(), *key.end()][corner >> at & 1]);
            ends.collect()
        };
        let mut keys: Vec<Vec<_>> = (0..1 << domain.len().min(3)).map(corner).collect();
        keys.extend((0..3).map(|_| dice.key_in(&domain)));
        for (turn, key) in keys.iter().enumerate() {
            limit_level((turn % 3) as u8);
            let place = format!("seed {}, lengths {} and {}, key {key:?}", case.seed, a.len(), b.len());
            let trial = &Trial { case, a: &a, b: &b, key, place };
            quietly(&trial.place, || check_call(trial));
            check_handles(trial, &keys, turn, dice);
        }
    }
    if learn_eagerly(true) > moves + 20 { print!("moved "); }
}

/// Hides the panics that drop a sweep.
fn quietly<R>(place: &str, work: impl FnOnce() -> R) -> R {
    std::panic::set_hook(Box::new(|_| {}));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    drop(std::panic::take_hook());
    outcome.unwrap_or_else(|why| panic!("{place}: {:?} {:?}", why.downcast_ref::<String>(), why.downcast_ref::<&str>()))
}

fn check_call(trial: &Trial) {
    RUNS.store(0, Relaxed);
    CACHE.take();
    let expected = trial.oracle(trial.key);
    lay_mines();
    assert_eq!(trial.watch("call", trial.case.call_sweeps, || (trial.case.ours)(trial.a, trial.b, trial.key)), expected);
    trial.check_runs(1, "the call");
}
