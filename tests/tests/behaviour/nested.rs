//! Recursion through a function that is nested in the body.

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

use crate::FIB_60;

#[test]
fn one_that_passes_the_context_on_shares_the_table() {
    #[memo_dp(n in 0..=n)]
    fn fib(first: &[u64], n: usize) -> u64 {
        use std::convert::identity;
        const BACK: usize = 2;
        fn earlier(n: usize, start: &[u64]) -> u64 {
            identity(last(start, n - BACK))
        }
        fn last(start: &[u64], n: usize) -> u64 {
            (n..=n).map(|n| fib(start, n)).sum()
        }
        ran();
        if n < 2 { first[n] } else { fib(first, n - 1) + earlier(n, first) }
    }
    assert_eq!(counted(|| fib(&[0, 1], 60)), (FIB_60, 61));
}

#[test]
fn it_may_be_the_only_way_round_in_a_sweep_a_handle_or_a_method() {
    #[memo_dp(n in 0..=n, bottom_up, handle = table)]
    fn fib(n: u64) -> u64 {
        fn both(n: u64) -> u64 {
            [n - 1, n - 2].into_iter().map(fib).sum()
        }
        ran();
        if n < 2 { n } else { both(n) }
    }
    struct Start(u64);
    impl Start {
        #[memo_dp]
        fn fib(&self, rest: &str) -> u64 {
            fn earlier(start: &Start, rest: &str) -> u64 {
                start.fib(&rest[2..])
            }
            ran();
            if rest.len() < 2 { self.0 } else { self.fib(&rest[1..]) + earlier(self, rest) }
        }
    }
    let (found, runs) = counted(|| (fib(60), table(60).value(), Start(1).fib(&"a".repeat(59))));
    assert!(found == (FIB_60, FIB_60, FIB_60) && runs <= 3 * 62, "{runs}");
}

/// Each of these starts a new table at the nested call, as it must to compile or to be right.
#[test]
fn any_other_is_left_alone() {
    #[memo_dp(n in 0..=n)]
    fn other_context(scale: u64, n: u64) -> u64 {
        fn doubled(scale: u64, n: u64) -> u64 {
            other_context(2 * scale, n)
        }
        if n == 0 { scale } else { other_context(scale, n - 1) + doubled(scale, n - 1) }
    }
    #[memo_dp]
    fn temporary(word: &str) -> usize {
        fn shouted(word: &str) -> usize {
            let loud = word[1..].replace('a', "A");
            temporary(&loud)
        }
        if word.is_empty() { 1 } else { temporary(&word[1..]) + shouted(word) }
    }
    #[memo_dp]
    fn pointed(n: u64) -> u64 {
        fn back(n: u64) -> u64 {
            pointed(n - 1)
        }
        let way: fn(u64) -> u64 = back;
        if n == 0 { 1 } else { pointed(n - 1) + way(n) }
    }
    #[memo_dp]
    fn threaded(n: u64) -> u64 {
        fn back(n: u64) -> u64 {
            threaded(n - 1)
        }
        if n == 0 {
            1
        } else {
            std::thread::Builder::new().spawn(move || back(n)).unwrap().join().unwrap()
                + threaded(n - 1)
        }
    }
    #[memo_dp]
    fn typed(n: u64) -> u64 {
        struct Below(u64);
        fn back(n: u64) -> u64 {
            typed(Below(n - 1).0)
        }
        if n == 0 { 1 } else { typed(n - 1) + back(n) }
    }
    assert_eq!(
        (other_context(1, 3), temporary("aaa"), pointed(3), threaded(3), typed(3)),
        (27, 8, 8, 8, 8)
    );
}

#[test]
fn a_method_may_hand_itself_on_as_a_trait_object() {
    trait Doubling {
        fn power(&self, n: u32) -> u64;
    }
    impl Doubling for u64 {
        #[memo_dp]
        fn power(&self, n: u32) -> u64 {
            fn below(any: &dyn Doubling, n: u32) -> u64 {
                any.power(n - 1)
            }
            if n == 0 { *self } else { self.power(n - 1) + below(self, n) }
        }
    }
    assert_eq!(3.power(4), 48);
}

#[test]
fn its_names_mean_what_they_meant_in_the_body() {
    #[allow(dead_code)]
    const M: u64 = 1000;
    macro_rules! reduced {
        ($value:expr) => {
            $value % M
        };
    }
    macro_rules! modulus {
        ($value:expr) => {
            const M: u64 = $value;
        };
    }
    #[memo_dp]
    fn named_by_a_macro(n: u64) -> u64 {
        const M: u64 = 7;
        fn next(n: u64) -> u64 {
            reduced!(3 * named_by_a_macro(n - 1))
        }
        if n == 0 { 1 } else { next(n).max(named_by_a_macro(0)) }
    }
    #[memo_dp]
    fn declared_by_a_macro(n: u64) -> u64 {
        modulus!(7);
        fn next(n: u64) -> u64 {
            3 * declared_by_a_macro(n - 1) % M
        }
        if n == 0 { 1 } else { next(n).max(declared_by_a_macro(0)) }
    }
    #[memo_dp]
    fn formatted(n: u64) -> String {
        const END: char = ',';
        fn next(n: u64) -> String {
            format!("{}{END}", formatted(n - 1))
        }
        if n == 0 { String::new() } else { next(n) + &formatted(0) }
    }
    assert_eq!((named_by_a_macro(5), declared_by_a_macro(5), &*formatted(2)), (5, 5, ",,"));
}

#[test]
fn a_lazy_iterator_and_a_strict_range_leave_it_alone_too() {
    #[memo_dp]
    fn lazy(n: u64) -> u64 {
        fn below(n: u64) -> Box<dyn Iterator<Item = u64>> {
            Box::new((0..n).map(lazy))
        }
        if n == 0 { 1 } else { below(n).sum::<u64>() + lazy(0) }
    }
    #[memo_dp(n in 0..=n, strict)]
    fn steps(n: u64) -> u64 {
        fn up(n: u64) -> u64 {
            steps(n + 1)
        }
        if n < 2 { 0 } else { 1 + if n % 2 == 1 { up(n) } else { steps(n / 2) } }
    }
    assert_eq!((lazy(3), steps(7)), (8, 4));
}
