//! Standard methods that the macro sends to inlined twins do what the standard ones do.
#![allow(clippy::filter_map_bool_then, clippy::manual_is_multiple_of)]

use std::iter::Sum;

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran, twins};

/// A user's own way to make a `u64`, which is no fold of its items' sums.
pub struct Largest(u64);

impl Sum<Largest> for u64 {
    fn sum<I: Iterator<Item = Largest>>(items: I) -> u64 {
        items.map(|item| item.0).max().unwrap_or(0)
    }
}

twins! {
    #[memo_dp(n in 0..=n, bottom_up)]
    pub fn every_twin(steps: &[usize], n: usize) -> u64 {
        const NEAR: [usize; 2] = [1, 2];
        ran();
        if n < 4 { return n as u64 + 1; }
        let mut rest = (1..4).map(|step| every_twin(steps, n - step));
        let near = (1..3).map(|step| every_twin(steps, n - step));
        let far = (3..5).map(|step| every_twin(steps, n - step));
        let backwards = (1..3).map(|step| every_twin(steps, n - step));
        let mut is_over = false;
        let unfused = std::iter::from_fn(|| { is_over = !is_over; (!is_over).then_some(1) });
        let tied = |step: usize| (every_twin(steps, n - step) % 2, step as u64);
        let parts = [
            near.chain(far).chain([n as u64]).fold(0, |all, item| all * 3 + item),
            backwards.chain(Some(4)).rev().fold(0, |all, item| all * 3 + item),
            (1..2).chain((2..4).map(|step| step + 1)).map(|step| every_twin(steps, n - step)).filter(|value| value % 5 > 0).sum::<u64>(),
            (1..9).zip(unfused).map(|(step, _)| step).chain(2..4).map(|step| every_twin(steps, n - step)).sum::<u64>(),
            (1..9).take_while(|&step| step < 4).map(|step| every_twin(steps, n - step)).max().unwrap(),
            (1..5).map(tied).min_by_key(|pair| pair.0).unwrap().1,
            (1..5).map(tied).max_by_key(|pair| pair.0).unwrap().1,
            (1..5).map(tied).min_by(|a, b| a.0.cmp(&b.0)).unwrap().1,
            (1..5).map(tied).max_by(|a, b| a.0.cmp(&b.0)).unwrap().1,
            steps.iter().map(|step| every_twin(steps, n - step)).sum::<u64>(),
            NEAR.iter().enumerate().map(|(at, step)| at as u64 * every_twin(steps, n - step)).sum(),
            (1..3).map(|step| Largest(every_twin(steps, n - step))).sum::<u64>(),
            (1..4).filter(|step| step % 2 == 1).map(|step| every_twin(steps, n - step)).reduce(|a, b| 3 * a + b).unwrap(),
            (1..4).filter_map(|step| (step != 2).then(|| every_twin(steps, n - step))).max().unwrap(),
            [3, 1].into_iter().fold(0, |all, step| all * 2 + every_twin(steps, n - step)),
            (1..3).any(|step| every_twin(steps, n - step) % 3 == 0).into(),
            (1..3).all(|step| every_twin(steps, n - step) % 3 > 0).into(),
            u64::from(rest.any(|value| value % 2 == 0)) + rest.count() as u64,
            n.checked_sub(6).map_or(7, |n| every_twin(steps, n)),
            n.checked_sub(5).map(|n| every_twin(steps, n)).unwrap_or_default(),
            steps.get(n % 3).and_then(|step| every_twin(steps, n - step).checked_sub(500)).unwrap_or(1),
            n.checked_sub(5).is_some_and(|n| every_twin(steps, n) > 500).into(),
        ];
        parts.into_iter().fold(0, |all, part| (all * 31 + part) % 1009)
    }

    #[memo_dp(n in 0..=n, bottom_up)]
    pub fn signed_zero(n: usize) -> f64 {
        (0..n).map(|k| signed_zero(k) * 0.1).sum::<f64>()
    }
}

#[test]
fn twins_give_the_standard_results() {
    for n in 0..8 {
        let (value, runs) = counted(|| memoized::every_twin(&[1, 3], n));
        assert_eq!((value, runs), (plain::every_twin(&[1, 3], n), n + 1));
        assert_eq!(memoized::signed_zero(n).to_bits(), plain::signed_zero(n).to_bits());
    }
}

#[test]
fn the_maximum_of_a_bare_range_is_not_walked() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn far(n: u64) -> u64 {
        if n == 0 { 0 } else { far(n - 1) + (0..n << 50).max().unwrap() }
    }
    assert_eq!(far(2), (3 << 50) - 2);
}

#[test]
fn ties_go_the_standard_way() {
    #[derive(Clone, Copy, Debug)]
    struct Tied(usize);
    impl PartialEq for Tied {
        fn eq(&self, _: &Self) -> bool {
            true
        }
    }
    impl Eq for Tied {}
    impl PartialOrd for Tied {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    impl Ord for Tied {
        fn cmp(&self, _: &Self) -> std::cmp::Ordering {
            std::cmp::Ordering::Equal
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn ends(n: usize) -> [usize; 2] {
        let (first, last) = ((0..n).map(|k| Tied(k + ends(k)[0])).min(), (0..n).map(Tied).max());
        [first, last].map(|tied| tied.map_or(0, |tied| tied.0))
    }
    assert_eq!(ends(9), [0, 8]);
}

#[test]
fn only_an_iterators_min_is_replaced() {
    struct Own(usize);
    impl Own {
        fn min(self) -> Option<usize> {
            self.0.checked_add(100)
        }
    }
    macro_rules! rebind {
        ($name:ident) => {
            let $name = Own($name.len());
        };
    }
    macro_rules! least {
        (($from:literal..$to:ident).min()) => {
            Some($to + $from)
        };
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn all(n: usize) -> usize {
        let (others, hidden) = (n, 0..1);
        let hidden = hidden.start..n;
        let inner = {
            let hidden = Own(hidden.len());
            hidden.min()
        };
        let rebound = 0..others;
        rebind!(rebound);
        let own = [inner, hidden.min(), rebound.min(), least!((1..others).min())];
        own.iter().flatten().sum::<usize>() + if n == 0 { 0 } else { all(n - 1) }
    }
    assert_eq!(all(2), 201 + 204 + 207);
}

#[test]
fn a_users_sum_is_told_the_standard_size() {
    /// The hint that it was given.
    struct Hint((usize, Option<usize>));
    impl Sum<usize> for Hint {
        fn sum<I: Iterator<Item = usize>>(items: I) -> Hint {
            Hint(items.size_hint())
        }
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn hints(n: usize) -> [(usize, Option<usize>); 3] {
        let mapped = (0..n).map(|k| hints(k)[0].0).sum::<Hint>();
        let filtered = (0..n).filter(|&k| k > 2).map(|k| hints(k)[0].0).sum::<Hint>();
        let joined = (0..n).filter_map(|k| hints(k)[0].1).chain([1, 2]).sum::<Hint>();
        [mapped.0, filtered.0, joined.0]
    }
    assert_eq!(hints(6), [(6, Some(6)), (0, Some(6)), (2, Some(8))]);
}

#[test]
fn a_chain_holds_its_borrows_no_longer_than_the_standard_one() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn f(n: usize) -> usize {
        let (mut bonus, mut seen) = (1, vec![1]);
        let options = (1..=n.min(3)).map(|k| f(n - k) + bonus);
        if n % 2 == 0 {
            return options.max().unwrap_or(0);
        }
        bonus += 1;
        match [(1..=n.min(3)).filter(|k| !seen.contains(k)).any(|k| f(n - k) > 0)] {
            [true] => seen.push(2),
            [false] => seen.clear(),
        }
        f(n - 1) + bonus + seen.len()
    }
    assert_eq!(f(4), 8);
}

#[test]
fn a_formatted_chain_and_a_users_get_are_left_alone() {
    trait Signed {
        fn get(&self, at: i32) -> Result<usize, ()>;
    }
    impl Signed for Vec<usize> {
        fn get(&self, at: i32) -> Result<usize, ()> {
            usize::try_from(at).map(|at| self[at]).map_err(drop)
        }
    }
    #[memo_dp(at in -1..=at, bottom_up)]
    fn total(list: &Vec<usize>, at: i32) -> usize {
        let earlier = (0..at).map(|k| total(list, k));
        assert!(format!("{earlier:?}").starts_with("Map"));
        earlier.max().unwrap_or(0) + list.get(at).map_or(0, |item| item + total(list, -1))
    }
    assert_eq!(total(&vec![1, 2, 3], 2), 6);
}
