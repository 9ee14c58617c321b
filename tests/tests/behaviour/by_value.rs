//! A filter by value in `range_query!`. The generated tests compare its spellings with their plain chains.

use memo_dp::__private::check_terms;
use memo_dp::{FailureKind, capture, memo_dp, range_query, step};
use memo_dp_tests::{Random, counted, ran};

/// Many times the terms that the tree takes, and a small part of the plain chains'.
const FEW_TERMS: usize = 40_000;

/// By patience sorting.
fn longest_rise<T: Ord>(values: impl IntoIterator<Item = T>) -> usize {
    let mut tops = Vec::new();
    for value in values {
        let at = tops.partition_point(|top| *top < value);
        tops.splice(at..tops.len().min(at + 1), [value]);
    }
    tops.len()
}

fn inputs() -> [Vec<u64>; 4] {
    let mut random = Random(1);
    [
        random.numbers(3000, 1 << 30),
        random.numbers(3000, 40),
        (0..3000).collect(),
        (0..3000).rev().collect(),
    ]
}

#[test]
fn prefixes_and_suffixes_take_a_term_or_so_for_each_state() {
    check_terms(0);
    for a in &inputs() {
        let n = a.len();
        capture! {
            #[memo_dp(i in 0..n, bottom_up)]
            fn ending(i: usize) -> usize {
                1 + range_query!((0..i).filter(|&k| { ran(); a[k] } < a[i]).map(ending).max()).unwrap_or(0)
            }
        }
        capture! {
            #[memo_dp(i in 0..n, bottom_up)]
            fn starting(i: usize) -> usize {
                1 + range_query!((i + 1..n).filter(|&k| a[i] < { ran(); a[k] }).map(starting).max()).unwrap_or(0)
            }
        }
        for (longest, terms) in
            [counted(|| (0..n).map(ending).max()), counted(|| (0..n).map(starting).max())]
        {
            assert!(longest == Some(longest_rise(a)) && terms < FEW_TERMS, "{longest:?} {terms}");
        }
    }
}

#[test]
fn tracing_takes_the_first_best_and_a_term_or_so_for_each_step() {
    #[memo_dp(i in 0..=a.len(), bottom_up, handle = table, steps = usize)]
    fn longest(a: &[u64], i: usize) -> usize {
        let top = a.get(i).copied().unwrap_or(u64::MAX);
        range_query!(
            (0..i).filter(|&k| (ran(), a[k]).1 < top).map(|k| step!(k, 1 + longest(a, k))).max()
        )
        .unwrap_or(0)
    }
    check_terms(0);
    for a in &inputs() {
        let table = table(a, a.len());
        let (chosen, terms) = counted(|| table.steps().collect::<Vec<_>>());
        assert!(chosen.len() == longest_rise(a) && terms < FEW_TERMS, "{terms}");
        for pair in chosen.windows(2) {
            let is_best = |&k: &usize| a[k] < a[pair[0]] && table.get(k) + 1 == table.get(pair[0]);
            assert_eq!((0..pair[0]).find(is_best), Some(pair[1]));
        }
    }
}

#[test]
fn values_and_results_may_own_memory() {
    #[memo_dp(i in 0..words.len(), bottom_up)]
    fn chain(words: &[String], i: usize) -> (usize, String) {
        let earlier = range_query!(
            (0..i).filter(|&k| *(ran(), &words[k]).1 < words[i]).map(|k| chain(words, k)).max()
        );
        (earlier.map_or(1, |best| best.0 + 1), words[i].clone())
    }
    check_terms(0);
    let mut words = inputs()[0].iter().map(u64::to_string).collect::<Vec<_>>();
    words.push("z".into());
    let ((longest, _), terms) = counted(|| chain(&words, words.len() - 1));
    assert!(longest == longest_rise(&words) && terms < FEW_TERMS, "{terms}");
}

#[test]
fn a_filter_may_own_its_bound() {
    #[memo_dp(i in 0..words.len(), bottom_up)]
    fn longest(words: &[String], i: usize) -> usize {
        let top = words[i].clone();
        let earlier = range_query!(
            (0..i).filter(move |&k| *(ran(), &words[k]).1 < top).map(|k| longest(words, k)).max()
        );
        1 + earlier.unwrap_or(0)
    }
    check_terms(0);
    let mut words = inputs()[0].iter().map(u64::to_string).collect::<Vec<_>>();
    words.push("z".into());
    let (found, terms) = counted(|| longest(&words, words.len() - 1));
    assert!(found == longest_rise(&words) && terms < FEW_TERMS, "{terms}");
}

#[test]
fn a_range_may_end_where_the_data_say() {
    #[memo_dp(i in 0..a.len(), bottom_up)]
    fn longest(a: &[usize], ends: &[usize], i: usize) -> usize {
        let earlier = range_query!(
            (0..ends[i]).filter(|&k| (ran(), a[k]).1 < a[i]).map(|k| longest(a, ends, k)).max()
        );
        1 + earlier.unwrap_or(0)
    }
    check_terms(0);
    let a: Vec<usize> = (0..3000).collect();
    let ends: Vec<_> = a.iter().map(|at| at.saturating_sub(2)).collect();
    let (found, terms) = counted(|| longest(&a, &ends, 2999));
    assert!(found == 1000 && terms < FEW_TERMS, "{found} {terms}");
}

#[test]
fn a_key_that_the_chain_leaves_out_does_not_hide_the_filter() {
    #[memo_dp(i in 0..a.len(), bottom_up)]
    fn zigzag(a: &[u64], i: usize, rises: bool) -> usize {
        let before = if rises {
            range_query!(
                (0..i).filter(|&k| (ran(), a[k]).1 < a[i]).map(|k| zigzag(a, k, false)).max()
            )
        } else {
            range_query!(
                (0..i).filter(|&k| (ran(), a[k]).1 > a[i]).map(|k| zigzag(a, k, true)).max()
            )
        };
        before.map_or(1, |length| length + 1)
    }
    check_terms(0);
    let a = (0..3000).map(|at| at + at % 2 * 5).collect::<Vec<_>>();
    let (longest, terms) = counted(|| zigzag(&a, 2999, true));
    assert!(longest == 3000 && terms < FEW_TERMS, "{longest} {terms}");
}

#[test]
fn a_term_that_fails_where_the_filter_rejects_it_costs_only_time() {
    #[memo_dp(i in 0..a.len(), bottom_up)]
    fn shares(a: &[u64], i: usize) -> u64 {
        1 + range_query!((0..i).filter(|&k| a[k] > a[i]).map(|k| shares(a, k) / a[k]).sum::<u64>())
    }
    assert_eq!(shares(&[2, 0, 1, 1, 0], 4), 3);
}

#[test]
fn an_operation_that_does_not_commute_fails_by_name() {
    #[memo_dp(i in 0..a.len(), bottom_up, handle = table)]
    fn latest(a: &[u64], i: usize) -> u64 {
        range_query!(
            (0..i).filter(|&k| a[k] < a[i]).map(|k| a[k] + latest(a, k)).fold(0, |_, last| last)
        )
    }
    check_terms(usize::MAX);
    assert_eq!(
        table(&[5, 1, 2, 9], 3).try_value().unwrap_err().kind(),
        FailureKind::NotAssociative
    );
}

#[test]
fn steps_do_not_change_which_of_equal_terms_a_max_gives() {
    /// A length, and where its run starts.
    #[derive(Clone, Copy, Debug, Eq)]
    struct Run(usize, usize);
    impl PartialEq for Run {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }
    impl Ord for Run {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            self.0.cmp(&other.0)
        }
    }
    impl PartialOrd for Run {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    #[memo_dp(i in 0..a.len(), bottom_up, handle = table, steps = usize)]
    fn run(a: &[u64], i: usize) -> Run {
        let longer = |run: Run| Run(run.0 + 1, run.1);
        range_query!((0..i).filter(|&k| a[k] < a[i]).map(|k| step!(k, longer(run(a, k)))).max())
            .unwrap_or(Run(1, i))
    }
    check_terms(0);
    let a: Vec<_> = (0..50).rev().chain([99]).collect();
    assert_eq!((table(&a, 50).value().1, table(&a, 50).steps().next()), (49, Some(0)));
}

#[test]
fn the_functions_of_a_group_each_have_a_tree() {
    let a: Vec<_> = (0..3000).map(|at| at + at % 2 * 5).collect();
    check_terms(0);
    capture! {
        #[memo_dp(i in 0..a.len(), bottom_up)]
        fn up(i: usize) -> usize {
            1 + range_query!((0..i).filter(|&k| (ran(), a[k]).1 < a[i]).map(down).max()).unwrap_or(0)
        }
        #[memo_dp(i in 0..a.len())]
        fn down(i: usize) -> usize {
            1 + range_query!((0..i).filter(|&k| (ran(), a[k]).1 > a[i]).map(up).max()).unwrap_or(0)
        }
    }
    let (longest, terms) = counted(|| up(2999));
    assert!(longest == 3000 && terms < FEW_TERMS, "{longest} {terms}");
}

#[test]
fn where_no_call_shows_the_way_a_sweep_goes_where_the_range_grows() {
    #[memo_dp(length in 1..=length, i in 0..a.len(), bottom_up)]
    fn rises(a: &[usize], length: usize, i: usize) -> usize {
        if length == 1 {
            return 1;
        }
        range_query!(
            (i + 1..a.len())
                .filter(|&k| (ran(), a[k]).1 > a[i])
                .map(|k| rises(a, length - 1, k))
                .sum()
        )
    }
    #[memo_dp(i in 0..a.len(), bottom_up)]
    fn longest(a: &[usize], i: usize) -> usize {
        let earlier = range_query!(
            (0..i)
                .map(|k| (ran(), k, a[k]))
                .filter(|item| item.2 < a[i])
                .map(|item| longest(a, item.1))
                .max()
        );
        1 + earlier.unwrap_or(0)
    }
    check_terms(0);
    let a: &Vec<_> = &(0..3000).collect();
    let (found, terms) = counted(|| (rises(a, 3, 0), longest(a, 2999)));
    assert!(found == (2999 * 2998 / 2, 3000) && terms < FEW_TERMS, "{found:?} {terms}");
}

#[test]
fn the_way_that_a_range_grows_is_read_through_lets_and_brackets() {
    #[memo_dp(left in 0..=left, i in 0..a.len(), bottom_up)]
    fn suffix(a: &[usize], left: usize, i: usize) -> usize {
        if left == 0 {
            return 1;
        }
        let from = a[i] + 1;
        let rest = |k| suffix(a, left - 1, k);
        range_query!((from..a.len()).filter(|&k| (ran(), a[k]).1 > a[i]).map(rest).sum())
    }
    #[memo_dp(left in 0..=left, i in 0..a.len(), bottom_up)]
    fn prefix(a: &[usize], left: usize, i: usize) -> usize {
        if left == 0 {
            return 1;
        }
        let end = a.len() - (i + 1);
        let rest = |k| prefix(a, left - 1, k);
        range_query!((0..end).filter(|&k| (ran(), a[k]).1 > a[i]).map(rest).sum())
    }
    check_terms(0);
    let a: &Vec<_> = &(0..3000).collect();
    let (triples, terms) = counted(|| (suffix(a, 2, 0), prefix(a, 2, 0)));
    assert!(triples == (2999 * 2998 / 2, 1498 * 1499) && terms < FEW_TERMS, "{triples:?} {terms}");
}

#[test]
fn the_way_that_a_range_grows_is_guessed_where_its_ends_cannot_be_read() {
    #[memo_dp(left in 0..=left, i in 0..a.len(), bottom_up)]
    fn pair(a: &[usize], left: usize, i: usize) -> usize {
        if left == 0 {
            return 1;
        }
        let (from, to) = (0, a[i]);
        let rest = |k| pair(a, left - 1, k);
        range_query!((from..to).filter(|&k| (ran(), a[k]).1 < a[i]).map(rest).sum())
    }
    #[memo_dp(left in 0..=left, i in 0..a.len(), bottom_up)]
    fn fields(a: &[usize], left: usize, i: usize) -> usize {
        if left == 0 {
            return 1;
        }
        let span = 0..i;
        let rest = |k| fields(a, left - 1, k);
        range_query!((span.start..span.end).filter(|&k| (ran(), a[k]).1 < a[i]).map(rest).sum())
    }
    #[memo_dp(left in 0..=left, i in 0..a.len(), bottom_up)]
    fn index(a: &[usize], left: usize, i: usize) -> usize {
        if left == 0 {
            return 1;
        }
        let rest = |k| index(a, left - 1, k);
        range_query!((0..a[a.len() - (i + 1)]).filter(|&k| (ran(), a[k]).1 > a[i]).map(rest).sum())
    }
    check_terms(0);
    let a: &Vec<_> = &(0..3000).collect();
    let (triples, terms) = counted(|| [pair(a, 2, 2999), fields(a, 2, 2999), index(a, 2, 0)]);
    assert_eq!(triples, [2999 * 2998 / 2, 2999 * 2998 / 2, 1498 * 1499]);
    assert!(terms < FEW_TERMS, "{terms}");
}
