//! Base cases that take no work are not stored.

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran, twins};

/// The most bytes that `work` has had allocated, beside its result.
fn peak<R>(work: impl FnOnce() -> R) -> (R, u64) {
    let mut result = None;
    let bytes = allocation_counter::measure(|| result = Some(work())).bytes_max;
    (result.unwrap(), bytes)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Product {
    value: u64,
}

const LIMIT: u64 = 40;
const FACTORS: std::ops::Range<u64> = 2..2000;

twins! {
    #[memo_dp]
    pub fn early(limit: u64, product: u64) -> u64 {
        if product > limit {
            return 0;
        }
        ran();
        1 + FACTORS.map(|factor| early(limit, product * factor)).sum::<u64>()
    }
    #[memo_dp(product in 0..=limit)]
    pub fn ranged(limit: u64, product: u64) -> u64 {
        if product <= limit { ran(); 1 + FACTORS.map(|factor| ranged(limit, product * factor)).sum::<u64>() } else { 0 }
    }
    #[memo_dp]
    pub fn bound(weights: &[u64], at: usize) -> Option<u64> {
        const NONE: u64 = 0;
        let count = weights.len();
        let Some(&weight) = weights.get(at) else { return Some(NONE + u64::from(count == 0)) };
        ran();
        FACTORS.map(|factor| bound(weights, at * factor as usize)).sum::<Option<u64>>()?.checked_add(weight)
    }
    #[memo_dp]
    pub fn matched(Product { value }: Product) -> u64 {
        match value {
            large if large > LIMIT => 0,
            _ => { ran(); 1 + FACTORS.map(|factor| matched(Product { value: value * factor })).sum::<u64>() }
        }
    }
    #[memo_dp]
    #[allow(clippy::needless_pass_by_value)]
    pub fn named(name: String, product: u64) -> u64 {
        if name.is_empty() || product > LIMIT || product == u64::from(b'#') + LIMIT {
            return 0;
        }
        ran();
        1 + FACTORS.map(|factor| named(name.clone(), product * factor)).sum::<u64>()
    }
    #[memo_dp(ignore(log))]
    pub fn logged(product: u64, log: &mut u64) -> u64 {
        if product > LIMIT {
            return 0;
        }
        ran();
        *log += 1;
        1 + FACTORS.map(|factor| logged(product * factor, log)).sum::<u64>()
    }

    #[memo_dp]
    pub fn inferred(n: u32) -> u64 {
        let large = 1 << 30;
        if large << 2 == 0 {
            return 7;
        }
        if n == 0 { large } else { inferred(n - 1) + 1 }
    }
    #[memo_dp]
    pub fn hidden(n: u64) -> u64 {
        if n > LIMIT {
            return LIMIT;
        }
        static LIMIT: u64 = 3;
        hidden(n + 1) + 1
    }
    #[memo_dp]
    pub fn inner(n: u32) -> u64 {
        if n == 0 {
            return LIMIT;
        }
        {
            const LIMIT: u64 = 100;
            if n == 1 { LIMIT } else { inner(n - 1) + inner(n - 2) }
        }
    }
    #[memo_dp]
    pub fn picked(n: u32) -> u32 {
        let pick = std::cmp::max;
        if n == 0 { 0 } else { pick(picked(n - 1), n % 4) }
    }
    #[memo_dp]
    pub fn edited(mut n: u32, floor: u32) -> u32 {
        if n % 2 == 1 {
            n -= 1;
        }
        {
            let floor = n;
            if floor == 7 {
                return 100;
            }
        }
        if n <= floor { n } else { edited(n - 1, floor) + 1 }
    }
}

#[test]
fn leaves_take_no_memory_however_they_are_written() {
    macro_rules! check {
        ($($f:ident $args:tt;)*) => {$(
            let ((found, runs), bytes) = peak(|| counted(|| memoized::$f $args));
            assert_eq!((found, runs), (plain::$f $args, 40), stringify!($f));
            assert!(bytes < 20_000, "{}: {bytes}", stringify!($f));
        )*};
    }
    check! {
        early(LIMIT, 1);
        ranged(LIMIT, 1);
        bound(&[1; 41], 1);
        matched(Product { value: 1 });
        named("a".to_owned(), 1);
        logged(1, &mut 0);
    }
}

#[test]
fn a_test_is_not_run_apart_where_it_would_mean_something_else() {
    assert_eq!(memoized::inferred(5), plain::inferred(5));
    assert_eq!(memoized::hidden(0), plain::hidden(0));
    for n in 0..12 {
        assert_eq!((memoized::inner(n), memoized::picked(n)), (plain::inner(n), plain::picked(n)));
        assert_eq!(memoized::edited(n, 2), plain::edited(n, 2));
    }
}

#[test]
fn a_base_case_with_a_call_is_stored_and_a_handle_shows_every_one() {
    fn dear() -> u64 {
        ran();
        1
    }
    #[memo_dp]
    fn costly(n: u32) -> u64 {
        if n == 0 { dear() } else { (0..n).map(costly).sum() }
    }
    #[memo_dp(handle = table)]
    fn shown(n: u32) -> u64 {
        if n == 0 { 1 } else { (0..n).map(shown).sum() }
    }
    struct Costs;
    impl Costs {
        #[allow(clippy::unused_self)]
        fn get(&self, _: u32) -> u64 {
            dear()
        }
    }
    impl PartialEq for Costs {
        fn eq(&self, _: &Self) -> bool {
            dear() == 0
        }
    }
    #[memo_dp]
    fn own_get(costs: &Costs, n: u32) -> u64 {
        if n == 0 { costs.get(n) } else { (0..n).map(|k| own_get(costs, k)).sum() }
    }
    #[memo_dp]
    fn own_test(costs: &[Costs], word: &str) -> u64 {
        if costs[0] == costs[1] {
            0
        } else {
            1 + (1..word.len()).map(|k| own_test(costs, &word[k..])).sum::<u64>()
        }
    }
    assert_eq!(counted(|| costly(20)), (1 << 19, 1));
    assert_eq!(counted(|| own_get(&Costs, 20)), (1 << 19, 1));
    assert_eq!(counted(|| own_test(&[Costs, Costs], "abcdefghij")), (1 << 9, 10));
    let table = table(20);
    assert_eq!((table.value(), table.stats().states), (shown(20), 21));
    assert!(table.entries().contains(&(0, 1)));
}
