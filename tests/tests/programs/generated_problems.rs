// What generated textbook problems run on, and what is asked of them.
#![allow(warnings)]
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memo_dp::__private::share_eagerly;
use memo_dp::{Error, FailureKind, memo_dp, monotone, step};

/// The largest input, which ranges are sized for. Their tables are too large for a function to give up sweeping.
const MOST: usize = 300;
const LAYERS: usize = 4;

/// Its lists have an entry for each of `0..=n`, and then zeros if they are padded.
struct Data {
    n: usize,
    noise: Vec<i64>,
    /// It rises.
    x: Vec<i64>,
}

impl Data {
    fn new(seed: u64, n: usize, is_padded: bool) -> Self {
        let mut state = seed;
        let mut roll = || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 40) as i64
        };
        let mut noise = Vec::from_iter((0..=n).map(|_| roll() % 100));
        let mut x = Vec::from_iter((0..=n).scan(0, |sum, _| { *sum += 1 + roll() % 9; Some(*sum) }));
        if is_padded {
            noise.resize(MOST + 1, 0);
            x.resize(MOST + 1, 0);
        }
        Data { n, noise, x }
    }
}

thread_local!(static CACHE: RefCell<HashMap<Key, i64>> = RefCell::default());

/// All that the oracle adds to the plain recursion.
fn cached(key: Key, body: impl FnOnce() -> i64) -> i64 {
    let value = CACHE.with_borrow(|cache| cache.get(&key).copied()).unwrap_or_else(body);
    CACHE.with_borrow_mut(|cache| cache.insert(key, value));
    value
}

type Key = (usize, usize);
type Get<'a> = &'a dyn Fn(Key) -> Result<i64, Error>;

struct Case {
    seed: u64,
    sizes: &'static [usize],
    is_padded: bool,
    root: fn(&Data) -> Key,
    oracle: fn(&Data, Key) -> i64,
    ours: fn(&Data, Key) -> i64,
    /// Makes a handle for a key, and lends it.
    handle: Option<fn(&Data, Key, &mut dyn FnMut(Get))>,
}

impl Case {
    /// Gives `check` each input, its root, the answer there, and words for a failure.
    fn for_each_input(&self, mut check: impl FnMut(&Data, Key, i64, &str)) {
        share_eagerly();
        for &n in self.sizes {
            let data = &Data::new(self.seed * 1000 + n as u64, n, self.is_padded);
            let root = (self.root)(data);
            CACHE.take();
            check(data, root, (self.oracle)(data, root), &format!("seed {}, n = {n}", self.seed));
        }
    }
}

/// The result or the panic's text, and how many panics a user would have seen printed.
fn quietly<R>(work: impl FnOnce() -> R) -> (Result<R, String>, usize) {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    std::panic::set_hook(Box::new(|_| { PANICS.fetch_add(1, Relaxed); }));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    drop(std::panic::take_hook());
    (outcome.map_err(|why| why.downcast_ref::<String>().cloned().unwrap_or_default()), PANICS.swap(0, Relaxed))
}

/// Keys that the recursion cannot reach change no answer. Where a sweep is expected, it must
/// get through without a panic.
fn check_unreached(case: Case, call_is_swept: bool, handle_is_swept: bool) {
    case.for_each_input(|data, root, expected, place| {
        let ask = |what: &str, must_sweep: bool, question: &dyn Fn() -> Result<i64, Error>| {
            let ((found, panics), nesting) = Nesting::of(|| quietly(question));
            assert_eq!(found, Ok(Ok(expected)), "{place}, {what}");
            // An optimised build solves tiny intervals top-down.
            let is_swept = data.n < 16 || matches!(nesting.course(1), Some("swept" | "shared"));
            assert!(!must_sweep || panics == 0 && is_swept, "{place}, {what}: {panics} panics, {nesting:?}");
        };
        ask("the call", call_is_swept, &|| Ok((case.ours)(data, root)));
        let Some(handle) = case.handle else { return };
        let mut reached = CACHE.with_borrow(|cache| Vec::from_iter(cache.clone()));
        reached.sort();
        handle(data, root, &mut |get| ask("the handle", handle_is_swept, &|| get(root)));
        // Rising questions take a sweep past the last of them.
        handle(data, root, &mut |get| {
            for &(key, value) in &reached {
                assert_eq!(quietly(|| get(key)).0, Ok(Ok(value)), "{place}, get at {key:?}");
            }
        });
    });
}

/// A cost that does not qualify gives the right answer or fails by name. Prints which, for each question.
fn check_unqualified(case: Case) {
    let opening = format!("not monotone in problem{}: at ", case.seed);
    case.for_each_input(|data, root, expected, place| {
        let judge = |outcome: Result<i64, String>| match outcome {
            Ok(found) => {
                assert_eq!(found, expected, "{place}");
                print!("right ");
            }
            Err(text) => {
                assert!(text.starts_with(&opening) && text.contains("`monotone!`"), "{place}: {text}");
                print!("named ");
            }
        };
        judge(quietly(|| (case.ours)(data, root)).0);
        let Some(handle) = case.handle else { return };
        // A failure must not leave a wrong answer behind for the second question.
        handle(data, root, &mut |get| for _ in 0..2 {
            judge(get(root).map_err(|error| {
                assert_eq!(error.kind(), FailureKind::NotMonotone, "{place}");
                error.to_string()
            }));
        });
    });
}
