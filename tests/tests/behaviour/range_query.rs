//! `range_query!`. Here [`ran`] counts terms. Random chains are in `generated`.

use memo_dp::__private::check_terms;
use memo_dp::{capture, memo_dp, range_query, step};
use memo_dp_tests::{Random, counted, ran, twins};

/// The result, and the terms that it took with no checks.
pub(crate) fn terms<R>(work: impl FnOnce() -> R) -> (R, usize) {
    check_terms(0);
    counted(work)
}

pub(crate) fn term<T>(value: T) -> T {
    ran();
    value
}

twins! {
    #[memo_dp(i in 0..=most.len(), left in 0..=left, bottom_up)]
    pub fn shares(most: &[usize], i: usize, left: usize) -> u32 {
        let Some(&taken) = most.get(i) else { return u32::from(left == 0) };
        range_query!((left.saturating_sub(taken)..=left).map(|k| term(shares(most, i + 1, k))).fold(0, |a, b| (a + b) % 1009))
    }

    #[memo_dp]
    pub fn spelt(name: &str, at: i8) -> String {
        let letters = (at.saturating_sub(9)..at).filter(|k| k % 2 == 0).map(|k| format!("{name}{k}"));
        let ours = range_query!((at.saturating_sub(9)..at).filter(|k| k % 2 == 0).map(|k| format!("{name}{k}")).reduce(|a, b| a + &b));
        assert_eq!(ours, letters.reduce(|a, b| a + &b));
        if at == i8::MIN { String::new() } else { spelt(name, at - 1) + &ours.unwrap_or_default() }
    }
}

#[test]
fn a_sliding_window_takes_two_terms_a_state() {
    assert_eq!(memoized::shares(&[3, 9, 0, 7, 8], 0, 15), plain::shares(&[3, 9, 0, 7, 8], 0, 15));
    let (_, count) = terms(|| memoized::shares(&[700, 2000, 30, 5000], 0, 4000));
    assert!((4000..2 * 4 * 4001).contains(&count), "{count}");
}

#[test]
fn terms_may_own_memory_and_keys_cross_zero() {
    assert_eq!(memoized::spelt("k", i8::MAX), plain::spelt("k", i8::MAX));
}

#[test]
fn a_loop_of_calls_shares_work() {
    let tolls = Random(1).numbers(5000, 99);
    let mut expected = vec![tolls[0]];
    for to in 1..tolls.len() {
        expected.push(tolls[to] + expected[to.saturating_sub(300)..].iter().min().unwrap());
    }
    let (found, count) = terms(|| {
        capture! {
            #[memo_dp]
            fn cost(to: usize) -> u64 {
                tolls[to] + range_query!((to.saturating_sub(300)..to).map(|k| term(cost(k))).min()).unwrap_or(0)
            }
        }
        (0..tolls.len()).map(cost).collect::<Vec<_>>()
    });
    assert_eq!(found, expected);
    assert!(count <= 2 * 5000, "{count}");

    #[memo_dp(keep)]
    fn kept(to: u32) -> u32 {
        range_query!((to / 2..to).map(|k| term(kept(k))).max()).map_or(0, |most| most + 1)
    }
    let (found, count) = terms(|| (0..3000).all(|to| kept(to) == to));
    assert!(found && count <= 2 * 3000, "{count}");
}

#[test]
fn ranges_in_no_order_take_n_log_n_terms() {
    let random = &mut Random(2);
    let (values, ends) = (random.numbers(1024, 9999), random.numbers(40_000, 1023));
    let range = |at: usize| ends[2 * at] as usize..=ends[2 * at + 1] as usize;
    let (found, count) = terms(|| {
        capture! {
            #[memo_dp(at in 0..20_000)]
            fn least(at: usize) -> Option<u64> {
                range_query!((*range(at).start()..=*range(at).end()).map(|k| term(values[k])).min())
            }
        }
        (0..20_000).map(least).collect::<Vec<_>>()
    });
    assert!((0..20_000).all(|at| found[at] == range(at).map(|k| values[k]).min()));
    assert!(count < 10 * 1024 + 2 * 20_000, "{count}");
}

#[test]
fn keys_of_any_kind_tell_groups_apart() {
    #[derive(Clone, Copy, memo_dp::Finite)]
    enum Sign {
        Plus,
        Minus,
    }
    #[memo_dp(n in 0..=n, bottom_up)]
    fn signed(sign: Sign, n: i64) -> i64 {
        let (factor, other) =
            if let Sign::Plus = sign { (1, Sign::Minus) } else { (-1, Sign::Plus) };
        n + range_query!((0..n).map(|k| term(factor * signed(other, k))).max()).unwrap_or(0) % 7
    }
    let mut expected = vec![[0, 0]];
    for n in 1..=500 {
        let most = |factor: i64, other: usize| {
            expected.iter().map(|pair| factor * pair[other]).max().unwrap()
        };
        expected.push([n + most(1, 1) % 7, n + most(-1, 0) % 7]);
    }
    let (found, count) = terms(|| signed(Sign::Minus, 500));
    assert!(found == expected[500][1] && count < 8 * 1000, "{found} {count}");

    #[memo_dp(by_content(word))]
    fn mixed(word: &str, (scale, n): (f64, u8), at: usize) -> f64 {
        let letter = |k: usize| term(f64::from(word.as_bytes()[k % word.len()]) * scale);
        let own: f64 = range_query!((0..at).map(letter).sum());
        match (at, n) {
            (0, 0) => 0.0,
            (0, _) => mixed(&format!("{word}z"), (scale * 2.0, n - 1), 100),
            _ => own + mixed(word, (scale, n), at - 1),
        }
    }
    let whole = |word: &str| {
        (0..100).map(|k| f64::from(word.as_bytes()[k % word.len()]) * (100 - k) as f64).sum::<f64>()
    };
    let (found, count) = terms(|| mixed("ab", (1.0, 1), 100));
    assert!(found == whole("ab") + 2.0 * whole("abz") && count < 600, "{found} {count}");
}

#[test]
fn a_closures_own_names_are_not_keys() {
    struct Stairs<T>(Vec<T>);
    impl<T: Copy + Ord> Stairs<T> {
        #[memo_dp(j in 0..self.0.len())]
        fn highest(&self, j: usize) -> T {
            let own = self.0[j];
            range_query!((0..j).map(|j| term(self.highest(j))).max())
                .map_or(own, |most| most.max(own))
        }
    }
    let stairs = Stairs(Random(3).letters(2000, 26));
    let (found, count) = terms(|| stairs.highest(1999));
    assert!(found == b'z' && count < 6 * 2000, "{count}");
}

#[test]
fn a_fold_reduces_a_lone_term() {
    #[memo_dp(n in 0..=n)]
    fn sums(n: u64) -> u64 {
        let own = range_query!(
            (n.saturating_sub(8)..=n).map(|k| u64::MAX / 2 - k).fold(0, |a, b| (a + b) % 97)
        );
        if n == 0 { own } else { own + sums(n - 1) }
    }
    let window = |n: u64| (n.saturating_sub(8)..=n).fold(0, |a, k| (a + (u64::MAX / 2 - k)) % 97);
    assert_eq!(sums(60), (0..=60).map(window).sum());
}

#[test]
fn steps_follow_the_first_best_term() {
    #[memo_dp(to in 0..tolls.len(), bottom_up, handle = inside, steps = (usize, usize))]
    fn jumps(tolls: &[u64], reach: usize, to: usize) -> u64 {
        range_query!(
            (to.saturating_sub(reach)..to)
                .map(|k| step!((k, to), term(jumps(tolls, reach, k) + tolls[k])))
                .min()
        )
        .unwrap_or(0)
    }
    #[memo_dp(handle = around, steps = usize)]
    fn stones(tolls: &[u64], reach: usize, to: usize) -> u64 {
        if to == 0 {
            return 0;
        }
        step!(
            to,
            tolls[to]
                + range_query!(
                    (to.saturating_sub(reach)..to).map(|k| stones(tolls, reach, k)).max()
                )
                .unwrap()
        )
    }
    let tolls = &[0, 0, 0, 1, 0];
    assert_eq!(inside(tolls, 2, 4).steps().collect::<Vec<_>>(), [(2, 4), (0, 2)]);
    assert_eq!(inside(tolls, 2, 4).all_steps().count(), 2);
    assert_eq!(around(tolls, 2, 4).steps().collect::<Vec<_>>(), [4, 3, 1]);
    assert_eq!(
        around(tolls, 2, 4).all_steps().collect::<Vec<_>>(),
        [vec![4, 3, 1], vec![4, 3, 2], vec![4, 3, 2, 1]]
    );
    assert_eq!(around(tolls, 2, 4).dot().matches("->").count(), 7);

    let tolls = &Random(4).numbers(30_000, 999);
    check_terms(0);
    let table = inside(tolls, 100, 29_999);
    let cost = table.value();
    let (steps, count) = counted(|| table.steps().collect::<Vec<_>>());
    assert_eq!(steps.iter().map(|&(k, _)| tolls[k]).sum::<u64>(), cost);
    assert!(count <= 2 * tolls.len(), "{count} terms for {} steps", steps.len());
}

#[test]
fn a_long_solution_through_long_ranges_shares_its_searches() {
    #[memo_dp(to in 0..=to, bottom_up, handle = table, steps = usize)]
    fn most(to: usize) -> usize {
        range_query!((0..to).map(|k| step!(k, (ran(), most(k)).1 + 1)).max()).unwrap_or(0)
    }
    check_terms(0);
    let (steps, terms) = counted(|| table(5000).steps().collect::<Vec<_>>());
    assert!(steps.into_iter().eq((0..5000).rev()) && terms < 20 * 5000, "{terms}");
}

#[test]
fn a_sum_of_integers_slides_both_ways_whatever_the_total_of_all_terms() {
    #[memo_dp(i in -100..=100, bottom_up)]
    fn rising(i: i8) -> u8 {
        let sum: u8 = range_query!(
            (i.saturating_sub(20)..=i).map(|k| (ran(), k.unsigned_abs() % 12).1).sum()
        );
        sum ^ if i > -100 { rising(i - 1) } else { 0 }
    }
    #[memo_dp]
    fn falling(i: i8) -> i8 {
        let sum = range_query!((i.saturating_sub(20)..=i).map(|k| (ran(), k % 5).1).sum::<i8>());
        sum ^ if i > -100 { falling(i - 1) } else { 0 }
    }
    check_terms(0);
    let windows = || (-100..=100).map(|i: i8| i - 20..=i);
    let plain = (
        windows().fold(0, |all, ks| all ^ ks.map(|k| k.unsigned_abs() % 12).sum::<u8>()),
        windows().fold(0, |all, ks| all ^ ks.map(|k| k % 5).sum::<i8>()),
    );
    let (found, terms) = counted(|| (rising(100), falling(100)));
    assert!(found == plain && terms < 2 * 2 * 201 + 99, "{found:?} {terms}");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "overflow"]
fn a_sum_that_slides_overflows_where_the_plain_one_does() {
    #[memo_dp(i in 0..=i, bottom_up)]
    fn most(i: u8) -> u8 {
        range_query!((0..i).map(|_| 10_u8).sum::<u8>()).max(if i > 0 { most(i - 1) } else { 0 })
    }
    check_terms(0);
    most(30);
}

#[test]
fn a_step_around_a_sum_has_every_child() {
    #[memo_dp(handle = table, steps = u32)]
    fn trees(n: u32) -> u32 {
        step!(n, 1 + range_query!((0..n).map(trees).sum::<u32>()))
    }
    assert_eq!(
        table(6).solution().children().map(|child| child.value()).collect::<Vec<_>>(),
        [1, 2, 4, 8, 16, 32]
    );
}

#[test]
fn another_macro_of_the_name_is_left_alone() {
    macro_rules! range_query {
        ($list:expr) => {
            $list.iter().sum::<u32>()
        };
        ($first:expr, $second:expr) => {
            $first * $second
        };
    }
    #[memo_dp]
    fn own(n: u32) -> u32 {
        ran();
        if n < 2 { 1 } else { range_query!([own(n - 1), range_query!(own(n - 2), 1)]) }
    }
    assert_eq!(counted(|| own(20)), (10946, 21));
}

#[test]
fn another_macro_of_the_name_may_take_a_range() {
    macro_rules! monotone {
        ($items:expr) => {
            $items.is_sorted()
        };
    }
    #[memo_dp]
    fn runs(a: &[u32], end: usize) -> u64 {
        let sorted = (0..end).filter(|&start| monotone!((start..end).map(|k| a[k])));
        term(sorted.map(|start| runs(a, start)).sum::<u64>().max(1))
    }
    assert_eq!(counted(|| runs(&[1, 2, 1, 3], 4)), (4, 5));
}

#[test]
fn names_that_only_look_doubtful_are_taken() {
    twins! {
        #[memo_dp(i in 0..=leaks.len(), j in 0..=j, bottom_up)]
        pub fn drip(leaks: &[u64], i: usize, j: usize) -> u64 {
            match leaks.get(i) {
                Some(0) | None => {
                    let mut loss = j as u64;
                    loss += 1;
                    loss
                }
                Some(_) => {
                    let loss = leaks[i];
                    range_query!((j / 2..=j).filter_map(|k| if k == 3 { None } else { Some(term(drip(leaks, i + 1, k) + loss)) }).max()).unwrap_or(0)
                }
            }
        }
    }
    assert_eq!(memoized::drip(&[3, 1, 4], 0, 20), plain::drip(&[3, 1, 4], 0, 20));
    let (found, count) = terms(|| memoized::drip(&[3, 1, 4], 0, 2000));
    assert!(found == 2009 && count < 3 * 3 * 2000, "{found} {count}");
}

#[test]
fn a_marker_belongs_to_the_nearest_function() {
    #[memo_dp]
    fn outer(n: usize) -> usize {
        capture! {
            #[memo_dp(j in 0..=n)]
            fn inner(j: usize) -> usize {
                1 + range_query!((0..j).map(|k| term(inner(k))).max()).unwrap_or(0)
            }
        }
        if n == 0 { 0 } else { inner(n) + outer(n / 2) }
    }
    let (found, count) = terms(|| outer(1024));
    assert!(found == 2047 + 11 && count < 6 * 2047, "{found} {count}");
}

#[test]
fn a_stride_becomes_a_range_by_its_remainder() {
    twins! {
        #[memo_dp]
        pub fn packed(items: &[(usize, i64, usize)], i: usize, rest: usize, fit: usize) -> i64 {
            let Some(&(weight, worth, stock)) = items.get(i) else { return 0 };
            let next = items.get(i + 1).map_or(1, |item| item.0);
            let after = |room| packed(items, i + 1, room % next, room / next);
            let best = range_query!((fit.saturating_sub(stock)..=fit).map(|k| term(after(rest + k * weight) - k as i64 * worth)).max());
            best.unwrap() + fit as i64 * worth
        }
    }
    let items = &[(1, 1, 900), (3, 5, 400), (2, 3, 500), (5, 9, 300)];
    assert_eq!(memoized::packed(items, 0, 0, 30), plain::packed(items, 0, 0, 30));
    let (found, count) = terms(|| memoized::packed(items, 0, 0, 3000));
    assert!(found == 2700 + 2000 + 450 && count < 10 * 3 * 3000, "{found} {count}");
}

#[test]
fn a_folds_first_value_counts_once() {
    twins! {
        #[memo_dp(j in 0..=j, bottom_up)]
        pub fn ways(first: u64, j: usize) -> u64 {
            range_query!((j.saturating_sub(6)..j).map(|k| term(ways(first, k))).fold(first, |a, b| (a + b) % 1009))
        }

        #[memo_dp(j in 0..=j, bottom_up)]
        pub fn best(j: u64) -> u64 {
            range_query!((j.saturating_sub(3)..j).map(|k| best(k) + k % 2).fold(j * 7 % 10, u64::max))
        }

        #[memo_dp]
        pub fn spelt(at: usize) -> String {
            let own = range_query!((at * 7 % 40..at * 11 % 90).map(|k| k.to_string()).fold("<".to_owned(), |a, b| a + &b));
            if at == 0 { own } else { own + &spelt(at - 1) }
        }
    }
    check_terms(0);
    assert!([0, 1, 5000].iter().all(|&first| memoized::ways(first, 18) == plain::ways(first, 18)));
    assert!((0..18).all(|j| memoized::best(j) == plain::best(j)));
    assert_eq!(memoized::spelt(200), plain::spelt(200));
    assert!(terms(|| memoized::ways(1, 5000)).1 <= 2 * 5000);
}
