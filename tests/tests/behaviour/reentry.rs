//! Calls that arrive in the middle of a solve: from a job that the thread picks up while a body
//! waits, or from a key's or a result's own code.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use memo_dp::{FailureKind, memo_dp};
use memo_dp_tests::{counted, panic_text, ran};

use crate::FIB_60;

fn one_thread() -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
}

macro_rules! a_job_asks_the_kept_table {
    ($($test:ident: $($range:expr)?;)*) => {$(
        #[test]
        fn $test() {
            #[memo_dp(keep $(, n in $range)?)]
            fn fib(n: u64) -> u64 {
                ran();
                if n == 1 {
                    rayon::yield_now();
                }
                if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
            }
            let (found, runs) = one_thread().install(|| {
                counted(|| rayon::join(|| rayon::join(|| fib(59), || fib(58)), || fib(60)))
            });
            assert!(found.0.0 + found.0.1 == FIB_60 && found.1 == FIB_60 && runs <= 3 * 61, "{runs}");
        }
    )*};
}

a_job_asks_the_kept_table! {
    a_job_asks_the_kept_hash_table: ;
    a_job_asks_the_kept_array: 0..40;
}

#[test]
fn a_cycle_through_unseen_calls_is_still_one() {
    #[memo_dp(keep, length in 0..9, n in 0..2, max_stack = 1 << 30)]
    fn spin(length: u32, n: u32) -> u8 {
        around(length, n)
    }
    fn around(length: u32, n: u32) -> u8 {
        spin(length, (n + 1) % length)
    }
    for length in [3, 20_000] {
        assert!(panic_text(|| spin(length, 0)).starts_with("cycle in spin: "));
    }
}

#[test]
fn a_jobs_failure_is_its_own_panic_and_a_nested_solves_is_the_attempts() {
    #[memo_dp]
    fn spin(n: u32) -> u32 {
        spin((n + 1) % 3)
    }
    #[memo_dp(handle = table)]
    fn waits(spins: bool, n: u32) -> u32 {
        match (n, spins) {
            (0, true) => spin(0),
            (0, false) => rayon::yield_now().map_or(9, |_| 0),
            _ => waits(spins, n - 1) + 1,
        }
    }
    let waiting = || assert_eq!(table(false, 3).try_value(), Ok(3));
    assert!(panic_text(|| one_thread().join(waiting, || spin(0))).starts_with("cycle in spin"));
    assert_eq!(table(true, 3).try_value().unwrap_err().kind(), FailureKind::Cycle);
}

#[test]
fn cloning_a_result_or_hashing_a_key_calls_the_function() {
    thread_local!(static CALLS_LEFT: Cell<u32> = const { Cell::new(0) });
    #[derive(PartialEq, Eq)]
    struct Meddler(u32);
    fn meddle() {
        if CALLS_LEFT.replace(CALLS_LEFT.get().saturating_sub(1)) == 1 {
            assert_eq!(depth(Meddler(30)).0, 30);
        }
    }
    impl Clone for Meddler {
        fn clone(&self) -> Self {
            meddle();
            Meddler(self.0)
        }
    }
    impl Hash for Meddler {
        fn hash<H: Hasher>(&self, state: &mut H) {
            meddle();
            self.0.hash(state);
        }
    }
    #[memo_dp(keep)]
    fn depth(n: Meddler) -> Meddler {
        Meddler(if n.0 == 0 { 0 } else { depth(Meddler(n.0 - 1)).0 + 1 })
    }
    for turn in 1..20 {
        memo_dp::clear();
        CALLS_LEFT.set(turn);
        assert_eq!([5, 5].map(|n| depth(Meddler(n)).0), [5, 5]);
        assert_eq!(CALLS_LEFT.get(), 0);
    }
}
