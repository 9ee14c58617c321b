//! `steps_by`.

use memo_dp::{memo_dp, range_query, step};
use memo_dp_tests::{Random, counted, panic_text, ran};

/// The ways to write `left` as a sum of `parts` digits.
#[memo_dp(parts in 0..=parts, left in 0..=left, bottom_up, handle = sums, steps = usize)]
fn ways(parts: usize, left: usize) -> usize {
    ran();
    if parts == 0 {
        return usize::from(left == 0);
    }
    range_query!((left.saturating_sub(9)..=left).map(|k| step!(left - k, ways(parts - 1, k))).sum())
}

/// Picks the solution that has `rank` others before it.
fn by_rank(mut rank: usize) -> impl FnMut(&[(usize, usize)]) -> usize {
    move |ways| {
        let mut at = 0;
        while rank >= ways[at].1 {
            (rank, at) = (rank - ways[at].1, at + 1);
        }
        at
    }
}

#[test]
fn a_running_count_finds_each_solution_in_order() {
    let digits = |number: usize| vec![number / 100, number / 10 % 10, number % 10];
    let every = (0..1000).rev().map(digits).filter(|all| all.iter().sum::<usize>() == 14);
    for chunks in [None, Some(1)] {
        memo_dp::__private::force_chunks(chunks);
        let table = sums(3, 14);
        let found =
            (0..table.value()).map(|rank| table.steps_by(by_rank(rank)).collect::<Vec<_>>());
        assert_eq!(found.collect::<Vec<_>>(), every.clone().collect::<Vec<_>>());
        assert_eq!(table.at(2, 17).steps_by(by_rank(1)).collect::<Vec<_>>(), [8, 9]);
        assert_eq!(table.entries().len(), table.stats().states);
    }
    memo_dp::__private::force_chunks(None);
}

#[test]
fn it_runs_one_body_for_each_state_that_it_is_asked_for() {
    let table = sums(15, 60);
    let rank = Random(1).below(table.value());
    assert_eq!(counted(|| table.steps_by(by_rank(rank)).sum::<usize>()), (60, 16));
    assert_eq!(counted(|| table.steps_by(by_rank(rank)).take(3).count()), (3, 3));
}

#[test]
fn many_samples_of_a_wavefront_on_checkpoints_are_right() {
    #[memo_dp(i in 0..=i, j in 0..=j, bottom_up, handle = table, steps = bool)]
    fn paths(i: usize, j: usize) -> f64 {
        if i == 0 || j == 0 {
            1.0
        } else {
            step!(true, paths(i - 1, j)) + step!(false, paths(i, j - 1))
        }
    }
    let samples = |chunks| {
        memo_dp::__private::force_chunks(chunks);
        let (table, random) = (table(150, 140), &mut Random(2));
        let mut pick = |ways: &[(bool, f64)]| {
            usize::from(random.below(1000) as f64 * (ways[0].1 + ways[1].1) >= 1000.0 * ways[0].1)
        };
        let walks =
            (0..60).map(|_| table.steps_by(&mut pick).collect::<Vec<_>>()).collect::<Vec<_>>();
        (walks, table.get(70, 3), table.stats().states)
    };
    assert_eq!(samples(Some(20)), samples(None));
}

#[test]
fn children_come_in_the_order_of_their_calls_and_labels_need_no_clone() {
    struct Split(usize);
    #[memo_dp(handle = table, steps = Split)]
    fn trees(l: usize, r: usize) -> u64 {
        (l..r).map(|k| step!(Split(k), trees(l, k) * trees(k + 1, r))).sum::<u64>().max(1)
    }
    let table = table(0, 7);
    let middles = table.steps_by(|ways| ways.len() / 2).map(|split| split.0);
    assert_eq!(middles.collect::<Vec<_>>(), [3, 1, 0, 2, 5, 4, 6]);
}

#[test]
fn it_follows_picks_round_a_cycle() {
    #[memo_dp(fixpoint = u32::MAX, handle = routes, steps = usize)]
    fn distance(roads: &[&[usize]], town: usize) -> u32 {
        roads[town]
            .iter()
            .map(|&to| step!(to, distance(roads, to).saturating_add(1)))
            .min()
            .unwrap_or(0)
    }
    let table = routes(&[&[], &[2, 0], &[1, 3], &[3]], 1);
    assert_eq!(table.steps_by(|_| 0).take(5).collect::<Vec<_>>(), [2, 1, 2, 1, 2]);
    assert_eq!(table.at(2).steps_by(|_| 1).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_pick_out_of_range_or_of_nothing_fails() {
    let text = panic_text(|| sums(2, 3).steps_by(<[_]>::len).count());
    assert_eq!(text, "`steps_by` was given the index 4 for 4 candidates");

    #[memo_dp(handle = table, steps = u8)]
    fn never(n: u8) -> Option<u8> {
        step!(n, Some(never(n.checked_sub(1)?)? + 1))
    }
    assert!(panic_text(|| table(1).steps_by(|_| 0).count()).contains("left each `step!` early"));
}
