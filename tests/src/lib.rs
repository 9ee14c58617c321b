//! What the tests and the benchmark share.

use std::cell::Cell;

/// Every schedule but those of `monotone!`, as `memo-dp expand` names it.
pub const SCHEDULES: [&str; 12] = [
    "one loop",
    "layers",
    "rows",
    "rows, cell by cell",
    "anti-diagonals",
    "rows and columns",
    "nested loops",
    "top-down",
    "each key in turn, top-down",
    "layers, on all cores",
    "anti-diagonals, on all cores",
    "nested loops, on all cores",
];

/// A seeded stream of numbers (`SplitMix64`), the same on every machine.
pub struct Random(pub u64);

impl Random {
    /// A number in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 33) as usize % limit
    }

    /// `len` numbers in `1..=most`.
    pub fn numbers(&mut self, len: usize, most: usize) -> Vec<u64> {
        (0..len).map(|_| self.below(most) as u64 + 1).collect()
    }

    /// `len` letters from the first `alphabet`.
    pub fn letters(&mut self, len: usize, alphabet: usize) -> Vec<u8> {
        (0..len).map(|_| b"abcdefghijklmnopqrstuvwxyz"[self.below(alphabet)]).collect()
    }

    /// One of `items`.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

thread_local! {
    static RUNS: Cell<usize> = const { Cell::new(0) };
}

/// Counts one run of a body.
///
/// # Panics
/// After 50 million, so that lost memoization fails a test instead of hanging it.
pub fn ran() {
    RUNS.set(RUNS.get() + 1);
    assert!(RUNS.get() < 50_000_000, "the body is not memoized");
}

/// The result of `work`, and how often it called [`ran`] on this thread.
pub fn counted<R>(work: impl FnOnce() -> R) -> (R, usize) {
    let outer = RUNS.replace(0);
    (work(), RUNS.replace(outer))
}

/// The text that `work` panics with.
///
/// # Panics
/// If it does not panic, or not with a `String`.
pub fn panic_text<R>(work: impl FnOnce() -> R) -> String {
    let payload =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).err().expect("a panic");
    *payload.downcast::<String>().expect("a `String` payload")
}

/// Says why a test cannot run on this machine.
///
/// # Panics
/// If `MEMO_DP_NO_SKIPS` is set, as it is in CI.
pub fn skip(why: &str) {
    assert!(std::env::var_os("MEMO_DP_NO_SKIPS").is_none(), "this test may not be skipped: {why}");
    eprintln!("skipped: {why}");
}

/// The `larger` of two counts if `MEMO_DP_THOROUGH` is set, as it is in CI.
pub fn quick_or<T>(quick: T, larger: T) -> T {
    if std::env::var_os("MEMO_DP_THOROUGH").is_some() { larger } else { quick }
}

/// Defines a function twice, as `plain::name` and, with the given options, as `memoized::name`.
#[macro_export]
macro_rules! twins {
    ($(#[memo_dp $(($($option:tt)*))?] $function:item)*) => {
        #[allow(unused_imports, dead_code, clippy::wildcard_imports)]
        mod plain {
            use super::*;
            $($function)*
        }
        #[allow(unused_imports, clippy::wildcard_imports)]
        mod memoized {
            use super::*;
            $(#[memo_dp::memo_dp $(($($option)*))?] $function)*
        }
    };
}

pub mod scratch;

/// Compiles and runs the README's examples. Those of the manual are among the API docs.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
pub struct Readme;
