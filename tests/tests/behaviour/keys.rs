//! How hashed keys are told apart, and `keep`.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran, twins};
use proptest::prelude::*;

use crate::{FIB_60, seeded};

twins! {
    #[memo_dp]
    pub fn towels(patterns: &[&str], design: &str) -> u64 {
        ran();
        if design.is_empty() { return 1; }
        patterns.iter().filter_map(|pattern| design.strip_prefix(pattern)).map(|rest| towels(patterns, rest)).sum()
    }

    #[memo_dp]
    pub fn springs(row: &[u8], groups: &[usize]) -> u64 {
        ran();
        let Some((&group, later)) = groups.split_first() else { return u64::from(!row.contains(&b'#')) };
        if row.len() < group { return 0; }
        let skip = if row[0] == b'#' { 0 } else { springs(&row[1..], groups) };
        let fits = !row[..group].contains(&b'.') && row.get(group) != Some(&b'#');
        skip + if fits { springs(row.get(group + 1..).unwrap_or(&[]), later) } else { 0 }
    }

    #[memo_dp]
    pub fn signs(numbers: &[i64], i: usize, balance: i64) -> u64 {
        ran();
        let Some(number) = numbers.get(i) else { return u64::from(balance == 0) };
        signs(numbers, i + 1, balance + number) + signs(numbers, i + 1, balance - number)
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn suffixes_are_keys_by_address(design in "[ab]{0,16}") {
        let patterns = ["a", "ab", "ba", "bb", "aba"];
        let (ways, runs) = counted(|| memoized::towels(&patterns, &design));
        prop_assert_eq!(ways, plain::towels(&patterns, &design));
        prop_assert!(runs <= design.len() + 1);
    }

    #[test]
    fn two_slices_shrink_apart(row in "[?#.?]{0,18}", groups in prop::collection::vec(1..3usize, 0..5)) {
        let (ways, runs) = counted(|| memoized::springs(row.as_bytes(), &groups));
        prop_assert_eq!(ways, plain::springs(row.as_bytes(), &groups));
        prop_assert!(runs <= (row.len() + 2) * (groups.len() + 1));
    }

    #[test]
    fn signed_keys(numbers in prop::collection::vec(-2..3i64, 0..13)) {
        let (ways, runs) = counted(|| memoized::signs(&numbers, 0, 0));
        prop_assert_eq!(ways, plain::signs(&numbers, 0, 0));
        prop_assert!(runs <= (numbers.len() + 1) * (2 * numbers.len() + 1));
    }
}

#[test]
fn floats_compare_by_bits() {
    #[memo_dp]
    fn signs(x: f64, tag: Option<(f32, u8)>, n: u32) -> i64 {
        ran();
        if n == 0 {
            return if x.is_sign_negative() { -1 } else { 2 };
        }
        signs(0.0, Some((f32::NAN, 0)), n - 1) + signs(-0.0, tag.or(Some((f32::NAN, 0))), n - 1)
    }
    assert_eq!(counted(|| signs(1.0, None, 40)), (1 << 39, 81));
}

#[test]
fn references_inside_options_and_tuples_need_no_hash() {
    struct Link<'a>(Option<&'a Link<'a>>);
    #[memo_dp]
    fn doubled(link: Option<&Link<'_>>, tagged: (&str, u8)) -> u64 {
        ran();
        link.map_or(1, |link| doubled(link.0, (tagged.0, 0)) + doubled(link.0, (tagged.0, 0)))
    }
    let end = Link(None);
    let middle = Link(Some(&end));
    assert_eq!(counted(|| doubled(Some(&Link(Some(&middle))), ("tag", 1))), (8, 4));
}

#[test]
fn by_content_takes_temporaries() {
    #[memo_dp(by_content(word), handle = table)]
    fn deletions(word: &str) -> u64 {
        ran();
        (0..word.len())
            .map(|at| deletions(&format!("{}{}", &word[..at], &word[at + 1..])))
            .sum::<u64>()
            .max(1)
    }
    #[memo_dp(by_content(names, from))]
    fn orders(names: &[&str], from: Option<&str>) -> usize {
        ran();
        let rest = |at: usize| {
            orders(&[&names[..at], &names[at + 1..]].concat(), Some(&names[at].to_uppercase()))
        };
        (0..names.len()).map(rest).sum::<usize>().max(from.map_or(0, str::len))
    }
    assert_eq!(counted(|| deletions(&"a".repeat(20))), (2_432_902_008_176_640_000, 21));
    let table = table("aaa");
    assert_eq!((table.get(&"a".repeat(2)), table.value(), table.entries().len()), (2, 6, 4));
    assert_eq!(counted(|| orders(&["a"; 12], None)), (479_001_600, 13));
}

#[test]
fn equal_names_are_one_state_only_by_content() {
    type Graph = HashMap<String, Vec<String>>;
    #[memo_dp(by_content(at))]
    fn paths(graph: &Graph, at: &str) -> u64 {
        ran();
        graph.get(at).map_or(1, |next| next.iter().map(|to| paths(graph, to)).sum())
    }
    let graph = (0..40).map(|n| (n.to_string(), vec![(n + 1).to_string(); 2])).collect();
    assert_eq!(counted(|| paths(&graph, "0")), (1 << 40, 41));
}

#[test]
fn keys_whose_hashes_all_collide() {
    #[derive(Clone, PartialEq, Eq)]
    struct Clash(u64);
    impl Hash for Clash {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }
    #[memo_dp]
    fn fib(Clash(n): Clash) -> u64 {
        ran();
        if n < 2 { n } else { fib(Clash(n - 1)) + fib(Clash(n - 2)) }
    }
    assert_eq!(counted(|| fib(Clash(60))), (FIB_60, 61));
}

#[memo_dp(keep, n in 0..50)]
fn kept<const BASE: u64>(n: u64) -> u64 {
    ran();
    if n < 2 { n * BASE } else { kept::<BASE>(n - 1) + kept::<BASE>(n - 2) }
}

#[test]
fn keep_has_a_table_per_thread_and_instantiation() {
    assert_eq!(counted(|| kept::<1>(60)), (FIB_60, 61));
    assert_eq!(counted(|| kept::<1>(60) - kept::<1>(10)), (FIB_60 - 55, 0));
    assert_eq!(counted(|| kept::<2>(60)), (2 * FIB_60, 61));
    let threads: Vec<_> =
        (0..4).map(|_| std::thread::spawn(|| counted(|| kept::<1>(60)))).collect();
    assert!(threads.into_iter().all(|thread| thread.join().unwrap() == (FIB_60, 61)));
    memo_dp::clear();
    assert_eq!(counted(|| kept::<1>(60)), (FIB_60, 61));
}

#[test]
fn with_keep_an_unchanged_parameter_is_a_key_too() {
    #[memo_dp(keep, by_content(unit))]
    fn repeat(unit: &str, times: usize) -> String {
        ran();
        if times == 0 { String::new() } else { repeat(unit, times - 1) + unit }
    }
    assert_eq!(
        counted(|| [repeat("a", 2), repeat("b", 2), repeat("a", 3)]),
        (["aa", "bb", "aaa"].map(String::from), 7)
    );
}

#[test]
fn a_kept_table_serves_unseen_calls_and_survives_clear_while_solving() {
    #[memo_dp(keep)]
    fn fib(n: u64) -> u64 {
        ran();
        memo_dp::clear();
        if n < 2 { n } else { both(n) }
    }
    fn both(n: u64) -> u64 {
        fib(n - 1) + fib(n - 2)
    }
    assert_eq!(counted(|| fib(60)), (FIB_60, 61));
}
