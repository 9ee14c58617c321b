//! The markers' checks, in every build. With `check_terms(1)` a debug build samples as a release build does.

use std::cell::Cell;
use std::cmp::Reverse;
use std::thread::{ThreadId, current};

use memo_dp::__private::check_terms;
use memo_dp::{FailureKind, memo_dp, monotone, range_query};
use memo_dp_tests::{Random, counted, panic_text, twins};

use crate::range_query::{term, terms};

#[test]
fn an_operation_that_is_not_associative_fails_in_every_schedule() {
    macro_rules! caught {
        ($($option:ident)*) => {{
            #[memo_dp(n in 0..=n, handle = table $(, $option)*)]
            fn mean(n: u32) -> u32 {
                8 * n + range_query!((n.saturating_sub(6)..n).map(mean).reduce(u32::midpoint)).unwrap_or(0)
            }
            let text = "not associative in mean: at n = ";
            let table = table(40);
            for error in [table.try_value().unwrap_err(), table.try_value().unwrap_err()] {
                assert_eq!(error.kind(), FailureKind::NotAssociative);
                assert!(error.to_string().starts_with(text), "{error}");
            }
            assert!(panic_text(|| mean(40)).starts_with(text));
        }};
    }
    caught!();
    caught!(bottom_up);
}

#[test]
fn a_cost_that_is_not_monotone_passes_through_the_floor() {
    /// Odd states prefer the last candidate, and even ones the first.
    #[memo_dp(to in 0..=to, bottom_up, handle = table)]
    fn fickle(to: usize) -> usize {
        monotone!((0..to).map(|k| fickle(k) + if to % 2 == 1 { 10 * (to - k) } else { k }).min())
            .unwrap_or(0)
    }
    let text = "not monotone in fickle: at to = 4, `monotone!` gives 2 and the plain chain 0; ";
    let table = table(5);
    for error in [table.try_value().unwrap_err(), table.try_value().unwrap_err()] {
        assert_eq!(error.kind(), FailureKind::NotMonotone);
        assert!(error.to_string().starts_with(text), "{error}");
    }
    for _ in 0..2 {
        assert!(panic_text(|| fickle(5)).starts_with(text));
    }
}

/// A cost that qualifies, until `is_late` makes the first candidate the best.
fn spoilt(is_late: bool, from_first: usize, len: usize) -> i64 {
    if is_late && from_first == 0 { -1 << 40 } else { len.pow(2) as i64 }
}

#[test]
fn samples_reach_the_last_tenth_of_every_schedule() {
    #[memo_dp(parts in 0..=parts, end in 0..=end, bottom_up)]
    fn layers(late: usize, parts: usize, end: usize) -> i64 {
        if parts == 0 {
            return end.pow(2) as i64;
        }
        let is_late = parts > late && end.is_multiple_of(2);
        monotone!((0..=end).map(|k| layers(late, parts - 1, k) + spoilt(is_late, k, end - k)).min())
            .unwrap()
    }
    #[memo_dp(to in 0..=to, bottom_up)]
    fn line(late: usize, to: usize) -> i64 {
        let (first, is_late) = (to.saturating_sub(50), to > late && to.is_multiple_of(2));
        monotone!(
            (first..to).map(|k| line(late, k) + 99 + spoilt(is_late, k - first, to - k)).min()
        )
        .unwrap_or(0)
    }
    #[memo_dp(l in 0..=r, r in |l| l..=r, bottom_up)]
    fn intervals(late: usize, l: usize, r: usize) -> i64 {
        let bonus =
            |k| spoilt(r - l > late / 2 && l < late / 9 && (l + r).is_multiple_of(2), k - l - 1, 0);
        let part = |k| intervals(late, l, k) + intervals(late, k, r) + bonus(k);
        monotone!((l + 1..r).map(part).min()).map_or(0, |least| least + (r - l) as i64)
    }
    check_terms(1);
    assert!(layers(100, 100, 500) > 0 && line(50_000, 50_000) > 0 && intervals(2000, 0, 600) > 0);
    assert!(panic_text(|| layers(90, 100, 500)).starts_with("not monotone in layers"));
    assert!(panic_text(|| line(45_000, 50_000)).starts_with("not monotone in line"));
    assert!(panic_text(|| intervals(600, 0, 600)).starts_with("not monotone in intervals"));
}

#[test]
fn a_closure_that_reads_a_hidden_cell_fails_by_name() {
    struct Tariff(Cell<u64>);
    #[memo_dp(day in 0..=day)]
    fn bill(tariff: &Tariff, day: u64) -> u64 {
        let earlier = if day == 0 { 0 } else { bill(tariff, day - 1) };
        tariff.0.set(day.saturating_sub(9000));
        earlier
            + range_query!((day.saturating_sub(20)..day).map(|k| k * tariff.0.get()).sum::<u64>())
    }
    check_terms(1);
    assert_eq!(bill(&Tariff(Cell::new(0)), 9000), 0);
    assert!(
        panic_text(|| bill(&Tariff(Cell::new(0)), 10_000)).starts_with("not associative in bill")
    );
}

#[test]
fn samples_take_a_small_share_and_repeat() {
    #[memo_dp(n in 0..=n, bottom_up)]
    fn longest(n: usize) -> usize {
        range_query!((n.saturating_sub(99)..n).map(|k| term(longest(k))).max())
            .map_or(0, |most| most + 1)
    }
    #[memo_dp(parts in 0..=parts, end in 0..=end, bottom_up)]
    fn split(parts: usize, end: usize) -> usize {
        if parts == 0 {
            return end * end;
        }
        monotone!((0..=end).map(|k| term(split(parts - 1, k) + (end - k).pow(2))).min()).unwrap()
    }
    let solves: [&dyn Fn() -> usize; 2] = [&|| longest(1_000_000), &|| split(100, 1010)];
    for solve in solves {
        let (value, unchecked) = terms(solve);
        check_terms(1);
        let (found, count) = counted(solve);
        assert_eq!((counted(solve), found), ((value, count), value));
        assert!(
            (unchecked / 50..unchecked / 6).contains(&(count - unchecked)),
            "{count} {unchecked}"
        );
        check_terms(500_000);
        let more = counted(solve).1 - count;
        assert!(
            if cfg!(debug_assertions) { (400_000..=500_000).contains(&more) } else { more == 0 },
            "{more}"
        );
    }
}

#[test]
fn rounding_fails_no_check_and_a_checked_state_takes_the_plain_value() {
    twins! {
        #[memo_dp]
        pub fn tenths(n: u32) -> (f64, u32) {
            let add = |a: (f64, u32), b: (f64, u32)| (a.0 + b.0, a.1 + b.1);
            let own = range_query!((n.saturating_sub(9)..n).map(|k| (0.1 * f64::from(k), 1)).fold((0.0, 0), add));
            if n == 0 { own } else { add(own, tenths(n - 1)) }
        }
    }
    /// The least spread of the first `end` points in `parts` clusters, from prefix sums of the points and their squares.
    #[memo_dp(parts in 1..=parts, end in 0..=end, bottom_up)]
    fn spread(sums: &[(f64, f64)], parts: usize, end: usize) -> f64 {
        let own = |start: usize| {
            let (sum, squares) = (sums[end].0 - sums[start].0, sums[end].1 - sums[start].1);
            squares - sum * sum / (end - start).max(1) as f64
        };
        if parts == 1 {
            return own(0);
        }
        monotone!(
            (0..=end)
                .map(|start| spread(sums, parts - 1, start) + own(start))
                .min_by(f64::total_cmp)
        )
        .unwrap()
    }
    assert_eq!(memoized::tenths(90), plain::tenths(90));
    let mut sums = vec![(0.0, 0.0)];
    for at in 0..100 {
        let price = 0.1 * (at / 10 + 1) as f64;
        sums.push((sums[at].0 + price, sums[at].1 + price * price));
    }
    assert!((spread(&sums, 5, 100) - 0.25).abs() < 1e-9);
}

#[test]
fn types_made_of_integers_are_exact() {
    type Made = (Reverse<u64>, Option<[char; 2]>, bool);
    #[memo_dp(to in 0..=to, bottom_up)]
    fn made(noise: &[u64], to: usize) -> Made {
        let leap =
            |k| (Reverse(made(noise, k).0.0 + noise[(k * k + to * to) % 97]), Some(['a'; 2]), true);
        monotone!((0..to).map(leap).max()).unwrap_or_default()
    }
    assert!(
        panic_text(|| made(&Random(1).numbers(97, 999), 40)).starts_with("not monotone in made")
    );
}

#[test]
fn asking_again_fails_again_though_the_sample_has_moved_on() {
    #[memo_dp(day in 0..=day, handle = table)]
    fn total(day: u64) -> u64 {
        let earlier = if day == 0 { 0 } else { total(day - 1) };
        let join = |a: u64, b: u64| if b > 5000 { a + 2 * b } else { a + b };
        earlier
            + range_query!(
                (day.saturating_sub(20)..day).map(|k| k % 2 + k / 9000 * 9000).reduce(join)
            )
            .unwrap_or(0)
    }
    check_terms(1);
    let table = table(9300);
    assert!((0..400).all(|_| table.try_value().is_err()));
}

#[test]
fn helpers_check_their_shares() {
    /// The cost is spoilt only on the threads that help.
    #[memo_dp(parts in 0..=parts, end in 0..=end, parallel)]
    fn layers(caller: ThreadId, parts: usize, end: usize) -> i64 {
        if parts == 0 {
            return end.pow(2) as i64;
        }
        let is_late = current().id() != caller && end.is_multiple_of(2);
        monotone!(
            (0..=end).map(|k| layers(caller, parts - 1, k) + spoilt(is_late, k, end - k)).min()
        )
        .unwrap()
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let text = pool.install(|| {
        check_terms(1);
        // On a busy machine no helper may come in time.
        panic_text(|| (0..100).map(|_| layers(current().id(), 20, 20_000)).max())
    });
    assert!(text.starts_with("not monotone in layers"), "{text}");
}
