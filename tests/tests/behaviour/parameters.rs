//! Forms of parameters and results.

use std::cell::Cell;

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran, twins};

use crate::FIB_60;

twins! {
    #[memo_dp]
    pub fn mutated(mut n: u64, mut bonus: u64) -> u64 {
        ran();
        if n < 2 { return n + bonus; }
        n -= 1;
        bonus = (bonus + 1) % 3;
        mutated(n, bonus) + mutated(n - 1, bonus)
    }

    #[memo_dp]
    pub fn swapped(a: u64, b: u64, n: u32) -> u64 {
        ran();
        if n < 2 { a } else { swapped(b, a, n - 1) + 2 * swapped(a, b, n - 2) }
    }
}

#[test]
fn a_mut_parameter_is_read_before_the_body() {
    assert_eq!(memoized::mutated(20, 0), plain::mutated(20, 0));
    assert!(counted(|| memoized::mutated(70, 0)).1 <= 71 * 3);
}

#[test]
fn parameters_that_swap_places_are_keys() {
    assert_eq!(memoized::swapped(3, 7, 20), plain::swapped(3, 7, 20));
    assert!(counted(|| memoized::swapped(3, 7, 50)).1 <= 2 * 51);
}

#[test]
fn patterns_and_wildcards() {
    #[memo_dp]
    fn hashed((row, column): (u32, u32), _: bool, _unused: u8) -> u64 {
        ran();
        if row == 0 || column == 0 {
            1
        } else {
            hashed((row - 1, column), true, 0) + hashed((row, column - 1), true, 0)
        }
    }
    #[memo_dp(row in 0..=row, column in 0..=column)]
    fn ranged((row, column): (u32, u32), _: bool) -> u64 {
        ran();
        if row == 0 || column == 0 {
            1
        } else {
            ranged((row - 1, column), true) + ranged((row, column - 1), true)
        }
    }
    assert_eq!(counted(|| hashed((20, 20), false, 1)), (137_846_528_820, 440));
    assert_eq!(counted(|| ranged((20, 20), false)), (137_846_528_820, 440));
}

#[test]
fn none_and_err_are_stored_through_early_exits() {
    #[memo_dp]
    fn never(n: u32) -> Option<u32> {
        ran();
        let Some(less) = n.checked_sub(2) else { return n.checked_sub(5) };
        Some(never(less).or(never(less + 1))? + 1)
    }
    #[memo_dp(n in 0..=n)]
    fn failing(n: u32) -> Result<u32, String> {
        ran();
        if n < 2 {
            return Err(format!("at {n}"));
        }
        let (a, b) = (failing(n - 1), failing(n - 2));
        Ok(a? + b?)
    }
    assert_eq!(counted(|| never(60)), (None, 61));
    assert_eq!(counted(|| failing(60)), (Err("at 1".into()), 61));
}

#[test]
fn no_result_is_mistaken_for_an_empty_cell() {
    #[memo_dp(n in 0..=n)]
    fn minus_one(n: usize) -> i64 {
        ran();
        if n < 2 { -1 } else { minus_one(n - 1).max(minus_one(n - 2)) }
    }
    #[memo_dp(n in 0..=n)]
    fn not_a_number(n: usize) -> f64 {
        ran();
        if n < 2 { f64::NAN } else { not_a_number(n - 1) + not_a_number(n - 2) }
    }
    #[memo_dp(n in 0..=n)]
    fn unit(n: usize) {
        ran();
        if n >= 2 {
            unit(n - 1);
            unit(n - 2);
        }
    }
    assert_eq!(counted(|| minus_one(60)), (-1, 61));
    assert_eq!(counted(|| not_a_number(60).is_nan()), (true, 61));
    assert_eq!(counted(|| unit(60)).1, 61);
}

#[test]
fn results_that_own_or_borrow() {
    #[memo_dp]
    fn brackets(n: usize) -> Vec<String> {
        ran();
        let mut all = if n == 0 { vec![String::new()] } else { Vec::new() };
        for k in 0..n {
            for inside in brackets(k) {
                all.extend(brackets(n - 1 - k).iter().map(|after| format!("({inside}){after}")));
            }
        }
        all
    }
    #[memo_dp(handle = palindromes)]
    fn palindrome(text: &str) -> &str {
        ran();
        if text.bytes().eq(text.bytes().rev()) {
            return text;
        }
        let (a, b) = (palindrome(&text[1..]), palindrome(&text[..text.len() - 1]));
        if a.len() > b.len() { a } else { b }
    }
    assert_eq!(counted(|| brackets(7).len()), (429, 8));
    let text = String::from("abcdefghijklmnopqrstuvwxyz-racecar+abcdefghijklmnopqrstuvwxyz");
    let (found, runs) = counted(|| palindrome(&text));
    assert!(found == "racecar" && runs <= 61 * 61 / 2 + 61);
    assert_eq!(palindromes(&text).get(&text[..32]), "cec");
}

#[test]
fn context_needs_no_traits_and_is_never_stale() {
    struct Coins(Vec<usize>);
    #[memo_dp(context(coins))]
    #[allow(clippy::needless_borrow, clippy::borrow_deref_ref, clippy::if_same_then_else)]
    fn fewest(coins: &Coins, amount: usize) -> Option<u32> {
        ran();
        if amount == 0 {
            return Some(0);
        }
        let rest = |coin| {
            if coin % 2 == 0 {
                fewest(&coins, amount - coin)
            } else {
                fewest(&*coins, amount - coin)
            }
        };
        coins.0.iter().copied().filter(|&coin| coin <= amount).filter_map(rest).min().map(|n| n + 1)
    }
    // One buffer, so that every case has the same address and length.
    let mut coins = Coins(vec![0; 3]);
    for (case, amount, answer) in [
        ([1, 5, 10], 112, Some(13)),
        ([1, 6, 9], 112, Some(14)),
        ([1, 6, 9], 12, Some(2)),
        ([4, 6, 8], 121, None),
    ] {
        coins.0.copy_from_slice(&case);
        let (found, runs) = counted(|| fewest(&coins, amount));
        assert!(found == answer && runs <= amount + 1, "{case:?} gave {found:?} in {runs} runs");
    }
}

#[test]
fn context_by_value_is_not_cloned() {
    struct Step(u64);
    #[memo_dp(n in 0..=n, handle = sums)]
    fn sum(step: Step, n: u64) -> u64 {
        ran();
        if n == 0 { 0 } else { step.0 + sum(step, n - 1) }
    }
    assert_eq!(sum(Step(3), 10), 30);
    let table = sums(Step(2), 10);
    assert_eq!(counted(|| (table.value(), table.get(4))), ((20, 8), 11));
}

#[test]
fn ignored_parameters_are_passed_along() {
    #[memo_dp(ignore(log, depth, runs))]
    fn fib(n: u64, log: &mut Vec<&'static str>, depth: usize, runs: &Cell<u32>) -> u64 {
        runs.set(runs.get() + 1);
        if depth == 59 {
            log.push("deep");
        }
        if n < 2 {
            n
        } else {
            fib(n - 1, log, depth + 1, runs) + fib(n - 2, &mut *log, depth + 1, runs)
        }
    }
    struct Counter(u32);
    impl Counter {
        #[memo_dp(n in 0..=n, ignore(self))]
        fn fib(&mut self, n: u64) -> u64 {
            self.0 += 1;
            if n < 2 { n } else { self.fib(n - 1) + self.fib(n - 2) }
        }
    }
    let (mut log, runs, mut counter) = (Vec::new(), Cell::new(0), Counter(0));
    assert_eq!((fib(60, &mut log, 0, &runs), runs.get(), log.len()), (FIB_60, 61, 2));
    assert_eq!((counter.fib(60), counter.0), (FIB_60, 61));
}

#[test]
fn a_users_own_cell_is_no_interior_mutability() {
    #[derive(PartialEq)]
    enum Cell {
        Open,
        Wall,
    }
    #[memo_dp]
    fn hops(row: &[Cell], at: usize) -> u64 {
        ran();
        match row.get(at) {
            None => u64::from(at == row.len()),
            Some(Cell::Wall) => 0,
            Some(Cell::Open) => hops(row, at + 1) + hops(row, at + 2),
        }
    }
    let row: Vec<_> = (0..59).map(|_| Cell::Open).collect();
    assert_eq!(counted(|| hops(&row, 0)), (FIB_60, 61));
    assert_eq!(hops(&[Cell::Open, Cell::Wall], 0), 1);
}
