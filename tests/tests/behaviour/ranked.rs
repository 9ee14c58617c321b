//! `ranked_by`. The generated tests compare it with an enumeration; these are its edges.

use memo_dp::{memo_dp, range_query, step};
use memo_dp_tests::{counted, panic_text, ran};

#[memo_dp(handle = stairs, steps = u32)]
fn fewest(sum: u32) -> u32 {
    ran();
    (1..=2.min(sum)).map(|coin| step!(coin, 1 + fewest(sum - coin))).min().unwrap_or(0)
}

#[test]
fn it_runs_a_few_bodies_for_each_label_of_countless_solutions() {
    let table = stairs(201);
    let (_, runs) = counted(|| table.ranked_by(u32::cmp));
    assert_eq!(runs, 0);
    let (best, runs) = counted(|| table.ranked_by(u32::cmp).take(103).collect::<Vec<_>>());
    assert!(best[..101].iter().all(|way| way.0 == 101) && best[101].0 == 102);
    assert!(best.iter().all(|(count, coins)| coins.len() == *count as usize));
    assert!(best.iter().all(|(_, coins)| coins.iter().sum::<u32>() == 201));
    assert_eq!(std::collections::BTreeSet::from_iter(&best).len(), 103);
    assert!(runs < 103 * 102, "{runs}");
}

#[test]
fn a_solution_may_be_deep_and_start_anywhere() {
    let height = if cfg!(debug_assertions) { 40_000 } else { 100_000 };
    let table = stairs(height);
    let values = table.ranked_by(u32::cmp).map(|way| way.0);
    assert_eq!(values.take(2).collect::<Vec<_>>(), [height / 2, height / 2 + 1]);
    assert_eq!(
        table.at(2).ranked_by(u32::cmp).collect::<Vec<_>>(),
        [(1, vec![2]), (2, vec![1, 1])]
    );
    assert_eq!(table.at(0).ranked_by(u32::cmp).collect::<Vec<_>>(), [(0, vec![])]);
}

#[test]
fn impossible_solutions_come_last() {
    #[memo_dp(handle = table, steps = u32)]
    fn coins(sum: u32) -> u32 {
        let usable = [3, 5].into_iter().filter(|&coin| coin <= sum);
        let ways = usable.map(|coin| step!(coin, coins(sum - coin).saturating_add(1)));
        ways.min().unwrap_or(if sum == 0 { 0 } else { u32::MAX })
    }
    let values = table(8).ranked_by(u32::cmp).map(|way| way.0).collect::<Vec<_>>();
    assert_eq!(values, [2, 2, u32::MAX]);
}

#[test]
fn a_floor_is_no_solution() {
    #[memo_dp(handle = table, steps = u32)]
    fn coins(sum: u32) -> u32 {
        let mut best = if sum == 0 { 0 } else { 100 };
        for coin in [3, 5].into_iter().filter(|&coin| coin <= sum) {
            best = best.min(step!(coin, coins(sum - coin) + 1));
        }
        best
    }
    let ranked = table(10).ranked_by(u32::cmp).collect::<Vec<_>>();
    assert_eq!(ranked, [(2, vec![5, 5]), (102, vec![3, 5]), (102, vec![5, 3]), (103, vec![3; 3])]);
    assert!(panic_text(|| table(7).ranked_by(u32::cmp).next()).contains("write a floor"));
}

#[test]
fn a_solution_that_the_body_leaves_is_skipped() {
    #[memo_dp(handle = table, steps = u8)]
    fn cheapest(left: u8) -> Option<u8> {
        if left == 0 {
            return Some(0);
        }
        let cheap = step!(1, Some(cheapest(left - 1)?.checked_add(1)?));
        cheap.min(step!(100, Some(cheapest(left - 1)?.checked_add(100)?)))
    }
    let values = table(4).ranked_by(Option::cmp).filter_map(|way| way.0).collect::<Vec<_>>();
    assert_eq!(values, [[4].as_slice(), &[103; 4], &[202; 6]].concat());

    // A worse child may let the body go on again, and here it only leaves a closure.
    #[memo_dp(handle = picky, steps = u8)]
    fn number(left: u8) -> u8 {
        let bits = 0..3 * left.min(1);
        let ways = bits.filter_map(|bit| {
            Some(step!(bit, Some(number(left - 1)).filter(|&rest| rest != 1)? * 3 + bit))
        });
        ways.min().unwrap_or(0)
    }
    let values = picky(2).ranked_by(u8::cmp).map(|way| way.0).collect::<Vec<_>>();
    assert_eq!(values, [0, 1, 2, 6, 7, 8]);
}

#[test]
fn the_rest_of_the_body_never_sees_another_value() {
    #[memo_dp(handle = table, steps = u32)]
    fn least(left: u32) -> u32 {
        if left == 0 {
            return 0;
        }
        let mut toll = 0;
        let mut way = |bit: u32| -> u32 {
            toll += 5;
            toll + bit
        };
        let first = step!(0, way(0) + least(left - 1));
        assert_eq!(first, 5 * left);
        first.min(step!(1, way(1) + least(left - 1)))
    }
    assert_eq!(table(2).ranked_by(u32::cmp).map(|way| way.0).collect::<Vec<_>>(), [10, 16, 16, 22]);
}

#[test]
fn two_markers_in_one_step_give_each_pair_of_terms() {
    #[memo_dp(handle = table, steps = usize)]
    fn least(n: usize) -> usize {
        if n < 9 {
            return step!(n, n);
        }
        step!(
            n,
            10 * range_query!((0..n).filter(|k| k % 3 == 1).map(least).min()).unwrap()
                + range_query!((n - 6..n).map(least).min()).unwrap()
        )
    }
    let pairs =
        [1, 4, 7].into_iter().flat_map(|a| (3..9).map(move |b| (10 * a + b, vec![9, a, b])));
    assert_eq!(table(9).ranked_by(usize::cmp).collect::<Vec<_>>(), pairs.collect::<Vec<_>>());
}

#[test]
fn an_order_that_looks_at_part_of_a_result_still_begins_with_it() {
    #[memo_dp(handle = table, steps = u8)]
    fn best(left: u8) -> (u8, String) {
        let letters = b"ab".iter().filter(|_| left > 0);
        let ways = letters.map(|&letter| {
            step!(letter, (1, format!("{}{}", char::from(letter), best(left - 1).1)))
        });
        ways.max().unwrap_or_default()
    }
    let table = table(2);
    let mut words = table
        .ranked_by(|a, b| b.0.cmp(&a.0))
        .map(|((_, word), labels)| {
            assert_eq!(word.as_bytes(), labels);
            word
        })
        .collect::<Vec<_>>();
    assert_eq!(words[0], "bb");
    words.sort();
    assert_eq!(words, ["aa", "ab", "ba", "bb"]);
}

#[test]
fn what_cannot_be_ranked_fails_with_its_cause() {
    let fault = |work: &dyn Fn() -> usize, cause: &str| {
        let text = panic_text(work);
        assert!(text.starts_with("cannot trace the solution in") && text.contains(cause), "{text}");
    };
    fault(&|| stairs(5).ranked_by(|a, b| b.cmp(a)).take(1).count(), "wrong way round");

    #[memo_dp(handle = led, steps = u32)]
    fn follow(n: u32) -> u32 {
        if n < 9 { step!(0, n + 1).min(step!(1, 2)) } else { step!(2, follow(follow(n - 9))) }
    }
    fault(&|| led(9).ranked_by(u32::cmp).count(), "calls depend on the results");

    #[memo_dp(handle = negated, steps = u32)]
    fn rest(n: u32) -> u32 {
        if n == 0 { step!(0, n + 1).min(step!(1, 2)) } else { step!(2, 9 - rest(n - 1)) }
    }
    fault(&|| negated(1).ranked_by(u32::cmp).count(), "a worse child makes better");

    #[memo_dp(handle = late, steps = u32)]
    fn most(n: u32) -> u32 {
        if n == 0 { 0 } else { 1 + step!(0, most(n - 1)).max(step!(1, 2 * most(n - 1))) }
    }
    fault(&|| late(3).ranked_by(|a, b| b.cmp(a)).count(), "changes a candidate");

    #[memo_dp(fixpoint = u32::MAX, handle = routes, steps = usize)]
    fn distance(roads: &[&[(usize, u32)]], town: usize) -> u32 {
        let ways =
            roads[town].iter().map(|&(to, far)| step!(to, distance(roads, to).saturating_add(far)));
        ways.min().unwrap_or(0)
    }
    for back in [0, 1] {
        let roads: &[&[_]] = &[&[], &[(2, back), (0, 4)], &[(1, back), (0, 5)], &[(1, 1), (2, 1)]];
        fault(&|| routes(roads, 3).ranked_by(u32::cmp).take(9).count(), "on a cycle");
    }
    assert_eq!(routes(&[&[], &[(0, 4), (0, 3)]], 1).ranked_by(u32::cmp).count(), 2);
}
