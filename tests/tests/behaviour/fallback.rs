//! `bottom_up` gives the top-down answer, at a bounded cost, whatever the keys that it alone visits do.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use memo_dp::__private::limit_level;
use memo_dp::memo_dp;
use memo_dp_tests::{Random, counted, panic_text, ran};

use self::Course::{Dropped, Swept, TopDown};
use crate::FIB_60;

const MODULUS: u64 = 1_000_000_007;

/// How a call came by its answer, which the answer itself does not show.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Course {
    Swept,
    /// A sweep began, and top-down finished.
    Dropped,
    TopDown,
}

/// What a sweep nests at most: a cell, a key outside the ranges, and that key's base case.
const SWEPT_DEPTH: usize = 3;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// The runs that began inside no other. Top-down has one, and a sweep one for each cell.
    static OUTERMOST: Cell<usize> = const { Cell::new(0) };
    /// How deeply the latest of those nested.
    static LATEST_DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// One run of a body, until it returns or unwinds.
struct Run;

impl Run {
    fn begin() -> Self {
        if DEPTH.replace(DEPTH.get() + 1) == 0 {
            OUTERMOST.set(OUTERMOST.get() + 1);
            LATEST_DEPTH.set(0);
        }
        LATEST_DEPTH.set(LATEST_DEPTH.get().max(DEPTH.get()));
        Run
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

/// The result of one `call`, how often it called [`ran`], and the course that its [`Run`]s took.
fn watched<R>(call: impl FnOnce() -> R) -> (R, usize, Course) {
    OUTERMOST.set(0);
    let (result, runs) = counted(call);
    let course = match (OUTERMOST.get(), LATEST_DEPTH.get()) {
        (0, _) => panic!("no run was watched"),
        (1, _) => TopDown,
        (_, ..=SWEPT_DEPTH) => Swept,
        _ => Dropped,
    };
    (result, runs, course)
}

/// Checks, at each level, that a function with `bottom_up` takes `$course`, and equals itself top-down
/// within `$most` runs of its body.
macro_rules! solved_within {
    ($course:expr, $most:expr, [$($ranges:tt)*] fn $f:ident $params:tt -> $result:ty $body:block => $args:tt) => {{
        let (expected, _, course) = {
            #[memo_dp($($ranges)*)]
            #[allow(clippy::let_and_return)]
            fn $f $params -> $result { let _run = Run::begin(); let result = $body; result }
            watched(|| $f $args)
        };
        assert_eq!((course, LATEST_DEPTH.get() > SWEPT_DEPTH), (TopDown, true), "without `bottom_up`");
        #[memo_dp($($ranges)*, bottom_up)]
        #[allow(clippy::let_and_return)]
        fn $f $params -> $result { ran(); let _run = Run::begin(); let result = $body; result }
        for level in 0..=2 {
            limit_level(level);
            let (found, runs, course) = watched(|| $f $args);
            assert_eq!(found, expected, "at level {level}");
            assert_eq!(course, $course, "at level {level}");
            assert!(runs <= $most, "{runs} runs at level {level}, of at most {}", $most);
        }
    }};
}

#[test]
fn a_body_that_overflows_where_it_is_never_called() {
    #[memo_dp(n in 0..=n, k in 0..=k, bottom_up, handle = table)]
    fn binom(n: u64, k: u64) -> u64 {
        ran();
        let _run = Run::begin();
        if k == 0 || k == n { 1 } else { binom(n - 1, k - 1) + binom(n - 1, k) }
    }
    let (small, large) = (watched(|| binom(5, 2)), watched(|| binom(60, 30)));
    let kept = watched(|| table(60, 30).get(50, 2));
    // Only a debug build panics there.
    let course = if cfg!(debug_assertions) { Dropped } else { Swept };
    assert_eq!([small.2, large.2, kept.2], [course; 3]);
    let (values, runs) = ((small.0, large.0, kept.0), small.1 + large.1 + kept.1);
    assert_eq!(values, (10, 118_264_581_564_861_424, 1225));
    // One and a half runs for each cell of the two large tables.
    assert!(runs < 3 * 61 * 31, "{runs} runs");
}

#[test]
fn a_body_that_runs_away_where_it_is_never_called() {
    solved_within!(Swept, 2 * 201 * 101, [n in 0..=n, k in 0..=k]
    fn f(n: i64, k: i64) -> u64 {
        if k == 0 || k == n { 1 } else { (f(n - 1, k - 1) + f(n - 1, k) + f(n - 1, k.min(n - 1))) % MODULUS }
    } => (200, 100));
    solved_within!(Dropped, 3000, [n in 0..=n]
    fn f(n: i64) -> i64 { if n == 0 { 0 } else { f(n - 2) + 1 } } => (2000));
}

#[test]
fn a_cycle_where_it_is_never_called() {
    solved_within!(Dropped, 1000, [n in 0..=n]
    fn f(n: usize) -> usize { if n == 0 { 0 } else { f(n - 2 * (1 - n % 2)) + 1 } } => (1000));
}

#[test]
fn a_strict_range_that_only_the_sweep_leaves() {
    solved_within!(Swept, 2 * 61 * 61, [i in 0..=n, open in 0..=n, strict]
    fn f(n: usize, i: usize, open: usize) -> u64 {
        if i == n { return u64::from(open == 0); }
        f(n, i + 1, open + 1) + if open > 0 { f(n, i + 1, open - 1) } else { 0 }
    } => (60, 0, 0));
}

#[test]
fn a_failure_that_top_down_meets_is_reported() {
    #[memo_dp(i in 0..=i, room in 0..=room, bottom_up, strict)]
    fn overdrawn(i: usize, room: i64) -> u64 {
        let _run = Run::begin();
        if room < 0 || i == 0 {
            1
        } else {
            overdrawn(i - 1, room - i as i64).max(overdrawn(i - 1, room))
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn unlucky(n: u32) -> u32 {
        let _run = Run::begin();
        assert!(n != 13, "at {n}");
        if n == 0 { 0 } else { unlucky(n - 1) }
    }
    let (text, _, course) = watched(|| panic_text(|| overdrawn(40, 400)));
    assert_eq!(course, Dropped);
    assert!(text.starts_with("key out of range in overdrawn: room = -"), "{text}");
    assert_eq!(watched(|| panic_text(|| unlucky(900))), ("at 13".into(), 0, Dropped));
}

#[test]
fn a_plain_call_stops_at_its_own_key() {
    #[memo_dp(n in 0..=100, bottom_up)]
    fn fib(n: u64) -> u64 {
        ran();
        let _run = Run::begin();
        if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
    }
    assert_eq!(watched(|| fib(60)), (FIB_60, 61, Swept));
    solved_within!(Swept, 11 * 21, [i in 0..1000, j in 0..1000]
    fn f(i: usize, j: usize) -> u64 {
        if i == 0 || j == 0 { 1 } else { f(i - 1, j) + f(i, j - 1) }
    } => (10, 20));
    solved_within!(Swept, 10 * 1000 + 21, [i in 0..1000, j in 0..1000]
    fn f(i: usize, j: usize) -> u64 { if i == 0 { 1 } else { f(i - 1, j * 7 % 1000) + 1 } } => (10, 20));
}

#[test]
fn edge_cells_that_read_past_the_range_are_left_out() {
    let sizes: Vec<_> = Random(3).numbers(40, 50).iter().map(|&size| size as i64).collect();
    let total: i64 = sizes.iter().sum();
    // A base case beyond the range is run again for each read of it.
    solved_within!(Swept, 3 * 41 * (2 * total as usize + 1), [i in 0..=a.len(), d in -total..=total]
    fn f(a: &[i64], total: i64, i: usize, d: i64) -> u64 {
        if i == a.len() { return (d == total % 2).into(); }
        f(a, total, i + 1, d + a[i]) + f(a, total, i + 1, d - a[i])
    } => (&sizes, total, 0, 0));
}

#[test]
fn a_wanted_cell_that_is_lost_goes_top_down() {
    solved_within!(Dropped, 3 * 101 * 101, [i in 0..=n, open in 0..=n / 4]
    fn f(n: usize, i: usize, open: usize) -> u64 {
        if i == n { return u64::from(open == 0); }
        (f(n, i + 1, open + 1) + if open > 0 { f(n, i + 1, open - 1) } else { 0 }) % MODULUS
    } => (100, 0, 0));
}

#[test]
fn base_cases_and_the_outermost_call_may_lie_outside() {
    let [a, b] = [5, 6].map(|seed| Random(seed).letters(80, 3));
    solved_within!(Swept, 81 * 81, [i in 0..a.len(), j in 0..b.len()]
    fn f(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
        if i == 0 || j == 0 { return 0; }
        if a[i - 1] == b[j - 1] { f(a, b, i - 1, j - 1) + 1 } else { f(a, b, i - 1, j).max(f(a, b, i, j - 1)) }
    } => (&a, &b, 80, 80));
    solved_within!(Swept, 2 * 81 * 901, [i in 0..=a.len(), room in 0..=room]
    fn f(a: &[u8], i: usize, room: i64) -> i64 {
        if room < 0 { return i64::MIN / 2; }
        if i == a.len() { return 0; }
        f(a, i + 1, room).max(i as i64 + f(a, i + 1, room - i64::from(a[i])))
    } => (&a, 0, 900));
}

#[test]
fn no_cell_reads_the_filler_of_a_lost_one() {
    static SAW_FILLER: AtomicBool = AtomicBool::new(false);
    solved_within!(Swept, 2 * 6 * 2001, [i in 0..=i, rest in 0..=rest]
    fn f(coins: &[i64], i: usize, rest: i64) -> u64 {
        if i == 0 { return 0; }
        if rest < 0 { return 1; }
        let with = f(coins, i, rest - coins[i - 1]);
        SAW_FILLER.fetch_or(with == 0, Relaxed);
        1 + (with + f(coins, i - 1, rest)) % 1009
    } => (&[3, 5, 7, 2, 9], 5, 2000));
    assert!(!SAW_FILLER.load(Relaxed));
}

#[test]
fn a_costly_base_case_outside_the_range_runs_once() {
    fn costly(from: usize) -> usize {
        ran();
        from * 7 % 11
    }
    // A `Run` before a base case would be one more call that makes it costly.
    #[memo_dp(parts in 2..=parts, from in 0..=n, bottom_up)]
    fn in_a_branch(n: usize, parts: usize, from: usize) -> usize {
        if parts == 1 {
            return costly(from);
        }
        let _run = Run::begin();
        (from..=n).map(|to| in_a_branch(n, parts - 1, to) + to - from).min().unwrap()
    }
    #[memo_dp(i in 0..=i, room in 0..=room, bottom_up)]
    fn at_the_end(i: usize, room: i64) -> usize {
        if room >= 0 {
            let taken = if i == 0 { return 0 } else { (room - 200).max(-1) };
            let _run = Run::begin();
            return at_the_end(i - 1, room).max(at_the_end(i - 1, taken));
        }
        costly(i)
    }
    assert_eq!(watched(|| in_a_branch(600, 4, 1)), (4, 601, Swept));
    assert_eq!(watched(|| at_the_end(40, 500)), (10, 39, Swept));
}

#[test]
fn a_first_result_that_owns_memory_is_not_copied_for_each_cell() {
    /// Counts the copies of a result that is large.
    struct Owner(Box<bool>);
    impl Clone for Owner {
        fn clone(&self) -> Self {
            (*self.0).then(ran);
            Owner(self.0.clone())
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn halves(n: usize) -> Owner {
        let _run = Run::begin();
        Owner(Box::new(n == 0 || *halves(n - 1).0 && !*halves(n / 2).0))
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn far_back(n: usize) -> Owner {
        let _run = Run::begin();
        Owner(Box::new(n == 0 || n >= 1000 && *far_back(n - 1000).0))
    }
    let (halved, far) = (watched(|| *halves(5000).0), watched(|| *far_back(10).0));
    // Nested loops leave such a result to top-down, after their first cell.
    assert_eq!([(halved.0, halved.2), (far.0, far.2)], [(false, Dropped), (false, Swept)]);
    let copies = halved.1 + far.1;
    assert!(copies < 20, "{copies} copies");
}

#[test]
fn calls_in_a_closure_may_leave_the_range() {
    // The first has a base case just outside; the second, a key with calls of its own.
    solved_within!(Swept, 2 * 61 * 301, [dice in 0..=dice, sum in 0..=sum]
    fn f(dice: i32, sum: i32) -> u64 {
        if sum < 0 || dice == 0 { return u64::from(sum == 0); }
        (1..=6).map(|face| f(dice - 1, sum - face)).sum::<u64>() % MODULUS
    } => (60, 300));
    solved_within!(Swept, 2 * 61 * 301, [dice in 0..=dice, sum in 0..=sum]
    fn f(dice: i32, sum: i32) -> u64 {
        if sum < -1 || dice == 0 { return u64::from(sum % 7 == 0); }
        (1..=6).map(|face| f(dice - 1, sum - face)).sum::<u64>() % MODULUS
    } => (60, 300));
}

#[test]
fn a_read_outside_the_range_poisons_no_lock() {
    struct Weight(Mutex<usize>);
    let weights: Vec<_> = (1..=30).map(|weight| Weight(Mutex::new(weight))).collect();
    solved_within!(Dropped, 3 * 31 * 466, [i in 0..=weights.len(), sum in 0..=50]
    fn f(weights: &[Weight], i: usize, sum: usize) -> u64 {
        let Some(weight) = weights.get(i) else { return u64::from(sum == 50) };
        let weight = weight.0.lock().unwrap();
        f(weights, i + 1, sum) + f(weights, i + 1, sum + *weight)
    } => (&weights, 0, 0));
    assert!(!weights.iter().any(|weight| weight.0.is_poisoned()));
}

#[test]
fn a_window_of_large_results_is_not_on_the_stack() {
    solved_within!(Swept, 1101, [n in 0..=n]
    fn f(n: usize) -> [u64; 1024] {
        if n < 1000 { return [n as u64; 1024]; }
        let mut row = f(n - 1000);
        row[0] += f(n - 1)[1];
        row
    } => (1100));
}

#[test]
fn without_stack_for_top_down_the_sweep_goes_on() {
    #[memo_dp(n in 0..=n, bottom_up, max_stack = 1 << 20)]
    fn hidden(n: usize) -> usize {
        ran();
        let _run = Run::begin();
        if n == 0 { 0 } else { hidden(std::convert::identity(n - 1)) + 1 }
    }
    let (value, runs, course) = watched(|| hidden(300_000));
    assert_eq!(course, Swept);
    assert!(value == 300_000 && runs < 400_000, "{value} in {runs} runs");
}

#[test]
fn without_stack_for_top_down_tiny_intervals_are_swept() {
    #[memo_dp(l in 0..=r, r in |l| l..=r, bottom_up, max_stack = 32 << 10)]
    fn splits(l: usize, r: usize) -> usize {
        ran();
        let _run = Run::begin();
        let frame = [0u8; 8 << 10];
        let least = (l + 1..r).map(|k| splits(l, k) + splits(k, r)).min();
        least.unwrap_or(1) + usize::from(std::hint::black_box(&frame)[0])
    }
    let (value, runs, course) = watched(|| splits(0, 14));
    assert_eq!(course, Swept);
    assert!(value == 14 && runs < 2 * 120, "{value} in {runs} runs");
}

#[test]
fn no_solve_depends_on_an_earlier_one() {
    #[memo_dp(i in 0..=items.len(), money in 0..=money, bottom_up)]
    fn best(items: &[(usize, usize)], i: usize, money: usize) -> usize {
        ran();
        let _run = Run::begin();
        let Some(&(price, rebate)) = items.get(i) else { return 0 };
        let skip = best(items, i + 1, money);
        if price > money { skip } else { skip.max(i + best(items, i + 1, money - price + rebate)) }
    }
    let usual: Vec<_> = (0..40).map(|i| (1 + i * 7 % 23, 0)).collect();
    let (before, mut odd) = (watched(|| best(&usual, 0, 350)), usual.clone());
    odd[0].1 = 400;
    for _ in 0..3 {
        assert_eq!(watched(|| best(&odd, 0, 350)).2, Dropped);
    }
    assert_eq!((before.2, watched(|| best(&usual, 0, 350))), (Swept, before));
}

#[test]
fn small_sweeps_that_always_panic_are_tried_seldom_until_one_does_not() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn evens(mine: usize, n: usize) -> usize {
        ran();
        assert!(n != mine);
        if n < 2 { 0 } else { evens(mine, n - 2) + 1 }
    }
    // Top-down runs 11 states. A sweep runs 21, or 4 up to the mine.
    let runs = |mine| counted(|| assert_eq!(evens(mine, 20), 10)).1;
    assert_eq!([3, 99, 3, 3, 99].map(runs), [15, 21, 15, 15, 21]);
    assert_eq!((0..100).filter(|_| runs(3) > 11).count(), 12);
    assert_eq!((0..100).position(|_| runs(99) == 21), Some(28));
    assert_eq!([99, 3, 99].map(runs), [21, 15, 21]);
}
