//! Each `Error`, and what is left afterwards.

use memo_dp::{FailureKind, memo_dp};
use memo_dp_tests::panic_text;

#[memo_dp(v in 0..next.len(), handle = on_array)]
fn longest(next: &[Vec<usize>], v: usize) -> usize {
    next[v].iter().map(|&u| 1 + longest(next, u)).max().unwrap_or(0)
}

#[memo_dp(handle = on_hash)]
fn hashed(next: &[Vec<usize>], v: usize) -> usize {
    next[v].iter().map(|&u| 1 + hashed(next, u)).max().unwrap_or(0)
}

#[test]
fn a_cycle_shows_its_keys_and_spoils_nothing() {
    let next = [vec![1], vec![2], vec![3], vec![4, 1], vec![5], vec![]];
    let path = "v = 1 -> v = 2 -> v = 3 -> v = 1".to_owned() + crate::ADVICE;
    assert_eq!(panic_text(|| longest(&next, 0)), format!("cycle in longest: {path}"));
    let (array, hash) = (on_array(&next, 0), on_hash(&next, 0));
    for _ in 0..2 {
        assert_eq!(array.try_value().unwrap_err().to_string(), format!("cycle in longest: {path}"));
        assert_eq!(hash.try_value().unwrap_err().to_string(), format!("cycle in hashed: {path}"));
        assert_eq!((array.try_get(4), hash.try_get(4)), (Ok(1), Ok(1)));
    }
}

#[test]
fn a_long_cycle_loses_its_middle() {
    let next: Vec<_> = (1..=100_000).map(|v| vec![v % 100_000]).collect();
    assert_eq!(
        panic_text(|| longest(&next, 0)),
        "cycle in longest: v = 0 -> v = 1 -> v = 2 -> v = 3 -> ... (99993 more) -> v = 99997 -> v = 99998 -> v = 99999 -> v = 0".to_owned() + crate::ADVICE
    );
}

#[test]
fn cycles_through_the_spill_and_keys_without_debug() {
    #[memo_dp(n in 0..2)]
    fn spilling(n: u32) -> u32 {
        spilling(if n == 3 { 1 } else { n + 1 })
    }
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Opaque;
    #[memo_dp]
    fn opaque(_state: Opaque, text: String) -> u32 {
        opaque(Opaque, text.to_lowercase())
    }
    assert_eq!(
        panic_text(|| spilling(2)),
        "cycle in spilling: n = 2 -> n = 3 -> n = 1 -> n = 2".to_owned() + crate::ADVICE
    );
    let state = "_state = _, text = \"a\"";
    assert_eq!(
        panic_text(|| opaque(Opaque, "a".into())),
        format!("cycle in opaque: {state} -> {state}{}", crate::ADVICE)
    );
}

#[test]
fn strict_gives_the_parameter_its_value_and_the_range() {
    #[memo_dp(i in 0..3, j in |i| i..=limit, strict, handle = table)]
    fn climb(limit: i32, i: i32, j: i32) -> i32 {
        if j > limit { 0 } else { climb(limit, i, j + 1) }
    }
    let table = table(10, 1, 10);
    assert_eq!(
        table.try_value().unwrap_err().to_string(),
        "key out of range in climb: j = 11 is outside 1..=10; latest keys: i = 1, j = 10"
    );
    assert_eq!(
        panic_text(|| table.get(-1, 0)),
        "key out of range in climb: i = -1 is outside 0..3"
    );
}

#[test]
fn a_strict_table_too_large_gives_its_ranges_and_size() {
    #[memo_dp(a in 0..side, b in 0..=side, strict, handle = table)]
    fn square(side: u64, a: u64, b: u64) -> u64 {
        if a == 0 { b } else { square(side, a - 1, b) }
    }
    #[memo_dp(a in 0..side, b in |a| 0..a, strict, bottom_up)]
    fn triangle(side: u64, a: u64, b: u64) -> u64 {
        if a == 0 { b } else { triangle(side, a - 1, b) }
    }
    let text = table(1 << 28, 1, 1).try_value().unwrap_err().to_string();
    let expected = "table too large in square: a in 0..268435456, b in 0..=268435456 make 72057594306363392 cells of 8 bytes";
    assert!(text.starts_with(expected), "{text}");
    assert!(panic_text(|| square(u64::MAX, 1, 1)).contains("more than 18446744073709551614 cells"));
    assert!(panic_text(|| triangle(1 << 60, 1, 1)).starts_with("table too large in triangle"));
}

#[test]
fn runaway_recursion_meets_max_stack() {
    #[memo_dp(max_stack = 1 << 20, handle = table)]
    fn runaway(n: i64) -> i64 {
        if n == 0 { 0 } else { runaway(n - 2) + 1 }
    }
    let table = table(1);
    let text = table.try_value().unwrap_err().to_string();
    let expected = "recursion too deep in runaway: the stack passed max_stack = 1048576 bytes; latest keys: n = -";
    assert!(text.starts_with(expected), "{text}");
    assert_eq!(table.get(10), 5);
}

#[test]
fn runaway_recursion_through_unseen_calls_meets_it_too() {
    #[memo_dp(max_stack = 1 << 20)]
    fn outer(n: u64) -> u64 {
        if n.is_multiple_of(2) { outer(n + 1) } else { unseen(n + 1) }
    }
    fn unseen(n: u64) -> u64 {
        outer(n) + 1
    }
    assert!(panic_text(|| outer(0)).starts_with("recursion too deep in outer"));
}

#[test]
fn a_panic_in_the_body_is_no_error() {
    #[memo_dp(handle = table)]
    fn broken(n: u32) -> u32 {
        assert!(n > 0, "the user's own, at {n}");
        broken(n - 1)
    }
    assert_eq!(panic_text(|| table(3).try_value()), "the user's own, at 0");
}

#[test]
fn each_failure_has_its_kind() {
    #[memo_dp(n in 0..3, strict, handle = narrow)]
    fn beyond(n: u32) -> u32 {
        if n > 5 { 0 } else { beyond(n + 1) }
    }
    #[memo_dp(n in 0..=u64::MAX, strict, handle = vast)]
    fn halve(n: u64) -> u32 {
        if n == 0 { 0 } else { halve(n / 2) }
    }
    #[memo_dp(max_stack = 1 << 20, handle = shallow)]
    fn endless(n: u64) -> u32 {
        endless(n + 1) + 1
    }
    let kinds = [narrow(0).try_value(), vast(9).try_value(), shallow(0).try_value()]
        .map(|outcome| outcome.unwrap_err().kind());
    assert_eq!(kinds, [FailureKind::OutOfRange, FailureKind::TooLarge, FailureKind::TooDeep]);
    assert_eq!(on_hash(&[vec![0]], 0).try_value().unwrap_err().kind(), FailureKind::Cycle);
}
