//! Mutual recursion.

use memo_dp::memo_dp;
use memo_dp_tests::{counted, panic_text, ran};

use crate::FIB_60;

#[memo_dp]
mod game {
    use memo_dp::{memo_dp, step};
    use memo_dp_tests::ran;

    #[memo_dp(l in 0..=coins.len(), r in 0..=coins.len(), handle = table, steps = char)]
    pub fn play(coins: &[i64], l: usize, r: usize, first: bool) -> i64 {
        ran();
        if l >= r {
            0
        } else if first {
            take(l, r, coins)
        } else {
            deny(coins, l, r)
        }
    }

    fn take(l: usize, r: usize, row: &[i64]) -> i64 {
        step!('L', row[l] + play(row, l + 1, r, false))
            .max(step!('R', row[r - 1] + play(row, l, r - 1, false)))
    }

    fn deny(coins: &[i64], l: usize, r: usize) -> i64 {
        step!('l', play(coins, l + 1, r, true)).min(step!('r', self::play(coins, l, r - 1, true)))
    }
}

#[test]
fn plain_functions_pass_the_solve_on() {
    assert_eq!(game::play(&[8, 15, 3, 7, 20, 2, 9, 4, 11, 6, 1, 13], 0, 12, true), 64);
    assert_eq!(counted(|| game::play(&[1; 60], 0, 60, true)), (30, 61 * 62 / 2));
    assert_eq!(game::table(&[8, 15, 3, 7], 0, 4, true).steps().collect::<String>(), "RlLl");
}

#[memo_dp]
mod pair {
    use super::*;

    /// Has no `Hash`, so it must be found to be context.
    pub struct Scale(pub u64);

    #[memo_dp(n in 0..=n, handle = evens)]
    pub fn even(scale: &Scale, n: u64) -> u64 {
        ran();
        if n == 0 { 0 } else { odd(n - 1, scale) + even(scale, n - 2) }
    }

    #[memo_dp(m in 0..=m)]
    pub fn odd(m: u64, by: &Scale) -> u64 {
        ran();
        if m == 1 { by.0 } else { even(by, m - 1) + odd(m - 2, by) }
    }

    #[memo_dp]
    pub fn ping(v: u8) -> u8 {
        pong(v)
    }

    #[memo_dp]
    pub fn pong(v: u8) -> u8 {
        ping(1 - v)
    }

    /// Not on any cycle with the others.
    #[memo_dp]
    pub fn sum(n: u64) -> u64 {
        if n == 0 { even(&Scale(1), 10) } else { n + sum(n - 1) }
    }
}

#[test]
fn annotated_functions_share_one_solve() {
    assert_eq!(counted(|| pair::even(&pair::Scale(2), 60)), (2 * FIB_60, 61));
    assert_eq!(counted(|| pair::odd(11, &pair::Scale(1))), (89, 12));
    assert_eq!(pair::sum(3), 61);
    let table = pair::evens(&pair::Scale(1), 60);
    assert_eq!(counted(|| (table.get(10), table.value())), ((55, FIB_60), 61));
    assert!(table.dot().contains("s60 -> s58"));
}

#[test]
fn a_cycle_names_each_function() {
    let expected =
        "cycle in ping: ping(v = 0) -> pong(v = 0) -> ping(v = 1) -> pong(v = 1) -> ping(v = 0)";
    assert_eq!(panic_text(|| pair::ping(0)), expected.to_owned() + crate::ADVICE);
}

struct Grammar<T>(Vec<T>);

#[memo_dp]
impl<T: PartialEq> Grammar<T> {
    #[memo_dp]
    fn parses(&self, rest: &[T]) -> u64 {
        ran();
        if rest.is_empty() {
            1
        } else {
            (1..=2).map(|len| self.after(rest, len, &mut Vec::new())).sum()
        }
    }

    fn after<'r>(&self, rest: &'r [T], len: usize, scratch: &mut Vec<usize>) -> u64 {
        let rest: &'r [T] = rest;
        scratch.push(len);
        match rest.split_at_checked(len) {
            Some((word, rest)) if self.knows(word) => Self::parses(self, rest),
            _ => 0,
        }
    }

    fn knows(&self, word: &[T]) -> bool {
        word.iter().all(|letter| self.0.contains(letter))
    }
}

#[test]
fn methods_of_an_impl() {
    assert_eq!(counted(|| Grammar(vec!['a']).parses(&['a'; 59])), (FIB_60, 60));
}

#[memo_dp]
mod crossed {
    use memo_dp_tests::ran;

    #[memo_dp]
    pub fn left(a: u64, b: u64, n: u64) -> u64 {
        ran();
        if n < 2 { a } else { right(a, b, n - 1, &[n, 1]) + left(a, b, n - 2) }
    }

    fn right(a: u64, b: u64, n: u64, temporary: &[u64]) -> u64 {
        left(b, a, n) * temporary[1]
    }

    #[memo_dp(n in 0..=n, bottom_up)]
    pub fn swept(n: u64) -> u64 {
        ran();
        if n < 2 { n } else { both(n - 1) }
    }

    fn both(n: u64) -> u64 {
        swept(n) + swept(n - 1)
    }

    #[memo_dp]
    pub fn deep(n: u64) -> u64 {
        if n == 0 { 0 } else { count_down(n, 300_000) }
    }

    fn count_down(n: u64, left: u64) -> u64 {
        if left == 0 { deep(n - 1) } else { 1 + count_down(n, left - 1) }
    }
}

#[test]
fn parameters_swapped_on_the_way_round_are_keys() {
    assert_eq!(crossed::left(1, 10, 4), 32);
    assert!(counted(|| crossed::left(1, 10, 60)).1 <= 122);
}

#[test]
fn plain_members_are_swept_and_get_stack() {
    assert_eq!(counted(|| crossed::swept(60)), (FIB_60, 61));
    assert_eq!(crossed::deep(2), 600_000);
}
