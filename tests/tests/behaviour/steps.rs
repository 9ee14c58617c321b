//! Solutions, checked by replaying them.

use memo_dp::{memo_dp, step};
use memo_dp_tests::{counted, panic_text, ran};
use proptest::prelude::*;

use crate::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edit {
    Keep,
    Replace(u8),
    Delete,
    Insert(u8),
}

macro_rules! edit_distance {
    ($name:ident, $table:ident, $i:ident, $j:ident: $($options:tt)*) => {
        #[memo_dp(handle = $table, steps = Edit, $($options)*)]
        fn $name(a: &[u8], b: &[u8], $i: usize, $j: usize) -> u32 {
            ran();
            let (x, y) = (a.get($i), b.get($j));
            let both = x.zip(y).map(|(x, &y)| {
                let edit = if *x == y { Edit::Keep } else { Edit::Replace(y) };
                step!(edit, u32::from(*x != y) + $name(a, b, $i + 1, $j + 1))
            });
            let delete = x.map(|_| step!(Edit::Delete, 1 + $name(a, b, $i + 1, $j)));
            let insert = y.map(|&y| memo_dp::step!(Edit::Insert(y), 1 + $name(a, b, $i, $j + 1)));
            [both, delete, insert].into_iter().flatten().min().unwrap_or(0)
        }
    };
}

edit_distance!(hashed, on_hash, i, j:);
edit_distance!(ranged, on_array, i, j: i in 0..4, j in 0..=9);
edit_distance!(swept, on_sweep, i, j: i in 0..=9, j in 0..=9, bottom_up);

/// What `script` makes of `text`, and its cost.
fn apply(text: &[u8], script: &[Edit]) -> (Vec<u8>, u32) {
    let (mut rest, mut made) = (text.iter(), Vec::new());
    for &edit in script {
        let taken = if let Edit::Insert(_) = edit { None } else { Some(*rest.next().unwrap()) };
        made.extend(match edit {
            Edit::Keep => taken,
            Edit::Replace(new) | Edit::Insert(new) => Some(new),
            Edit::Delete => None,
        });
    }
    made.extend(rest);
    (made, script.iter().filter(|&&edit| edit != Edit::Keep).count() as u32)
}

/// The number of scripts of exactly this cost, by trying them all.
fn scripts(a: &[u8], b: &[u8], cost: u32) -> usize {
    let next = |a, b, price| cost.checked_sub(price).map_or(0, |left| scripts(a, b, left));
    match (a, b) {
        ([], _) | (_, []) => usize::from(a.len() + b.len() == cost as usize),
        ([x, rest_a @ ..], [y, rest_b @ ..]) => {
            next(rest_a, rest_b, (x != y).into()) + next(rest_a, b, 1) + next(a, rest_b, 1)
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn steps_reach_the_goal_at_the_optimal_cost(a in "[abc]{0,7}", b in "[abc]{0,7}") {
        let (a, b) = (a.as_bytes(), b.as_bytes());
        let (goal, script): (_, Vec<_>) = ((b.to_vec(), hashed(a, b, 0, 0)), on_hash(a, b, 0, 0).steps().collect());
        prop_assert_eq!(&apply(a, &script), &goal);
        prop_assert!(on_array(a, b, 0, 0).steps().eq(script.clone()) && on_sweep(a, b, 0, 0).steps().eq(script.clone()));

        let all: Vec<_> = on_array(a, b, 0, 0).all_steps().collect();
        prop_assert_eq!((&all[0], all.len()), (&script, scripts(a, b, goal.1)));
        prop_assert!(all.iter().enumerate().all(|(at, one)| apply(a, one) == goal && !all[..at].contains(one)));
    }
}

#[test]
fn tracing_is_lazy_and_costs_only_the_solution() {
    let (a, b) = ([b'a'; 120], [b'b'; 60]);
    let table = on_hash(&a, &b, 0, 0);
    assert_eq!(counted(|| table.steps()).1, 0);
    assert_eq!(counted(|| table.value()), (120, 121 * 61));
    assert_eq!(counted(|| table.steps().take(3).count()), (3, 6));
    // A state runs a second time only if a candidate lost, which in the last sixty none can.
    assert_eq!(counted(|| table.steps().count()), (120, 181));
    let (found, runs) = counted(|| table.all_steps().take(5).count());
    assert!(found == 5 && runs < 1300, "{runs} runs");
}

#[test]
fn solving_evaluates_no_label() {
    #[memo_dp(n in 0..=n, handle = table, steps = ())]
    fn chain(n: u32) -> u32 {
        if n == 0 { 0 } else { step!(ran(), 1 + chain(n - 1)) }
    }
    let len = if cfg!(debug_assertions) { 60_000 } else { 300_000 };
    let table = table(len);
    assert_eq!(counted(|| (chain(9), table.value())), ((9, len), 0));
    let small = std::thread::Builder::new().stack_size(128 << 10);
    let counts = small.spawn(move || {
        (table.steps().count(), table.all_steps().map(|all| all.len()).collect::<Vec<_>>())
    });
    assert_eq!(counts.unwrap().join().unwrap(), (len as usize, vec![len as usize]));
}

#[memo_dp(l in 0..sizes.len(), r in |l| l + 1..=sizes.len(), handle = merges, steps = usize)]
fn merge(sizes: &[u32], l: usize, r: usize) -> u32 {
    let total: u32 = sizes[l..r].iter().sum();
    (l + 1..r).map(|k| step!(k, total + merge(sizes, l, k) + merge(sizes, k, r))).min().unwrap_or(0)
}

#[test]
fn a_solution_is_a_tree() {
    let table = merges(&[1, 1, 5, 5], 0, 4);
    assert_eq!(table.steps().collect::<Vec<_>>(), [3, 2, 1]);
    let root = table.solution();
    assert_eq!(
        (root.step(), root.step(), root.key(), root.value()),
        (Some(3), Some(3), (0, 4), 21)
    );
    let children: Vec<_> = root
        .children()
        .map(|child| (child.step(), child.key(), child.value(), child.children().len()))
        .collect();
    assert_eq!(children, [(Some(2), (0, 3), 9, 2), (None, (3, 4), 0, 0)]);
    // Each half of six can be merged in two ways, and so can each three of a split into two and four.
    let all: Vec<_> = merges(&[1; 6], 0, 6).all_steps().collect();
    assert_eq!(
        all,
        [
            [2, 1, 4, 3, 5],
            [3, 1, 2, 4, 5],
            [3, 1, 2, 5, 4],
            [3, 2, 1, 4, 5],
            [3, 2, 1, 5, 4],
            [4, 2, 1, 3, 5]
        ]
    );
}

#[test]
fn nan_matches_nan_and_abandoned_steps_leave_no_children() {
    #[memo_dp(handle = nans, steps = &str)]
    fn nan(n: u32) -> f64 {
        if n == 0 { f64::NAN } else { step!("on", nan(n - 1) + 1.0) }
    }
    #[memo_dp(handle = changes, steps = u32)]
    fn fewest(coins: &[u32], amount: u32) -> Option<u32> {
        if amount == 0 {
            return Some(0);
        }
        coins
            .iter()
            .filter_map(|&coin| step!(coin, Some(1 + fewest(coins, amount.checked_sub(coin)?)?)))
            .min()
    }
    assert_eq!(nans(2).steps().collect::<Vec<_>>(), ["on", "on"]);
    assert_eq!(changes(&[5, 3], 9).steps().collect::<Vec<_>>(), [3, 3, 3]);
    assert!(panic_text(|| changes(&[5, 3], 7).steps().count()).contains("equals none"));
}

#[test]
fn a_wrong_solution_is_an_error() {
    #[memo_dp(handle = floored, steps = ())]
    fn floor(n: i32) -> i32 {
        if n == 0 { 0 } else { step!((), floor(n - 1) - 1).max(0) }
    }
    #[memo_dp(handle = shifted, steps = bool)]
    fn shift(n: u32) -> u32 {
        if n < 2 { n } else { 1 + step!(true, shift(n - 1)).min(step!(false, shift(n - 2))) }
    }
    #[memo_dp(handle = nested, steps = ())]
    fn nest(n: u32) -> u32 {
        let inner = || step!((), nest(n - 1));
        if n == 0 { 0 } else { step!((), inner()) }
    }
    let expected = "cannot trace the solution in floor: the result 0 at n = 2 equals none of its `step!` candidates;";
    assert!(panic_text(|| floored(2).steps().count()).starts_with(expected));
    // The value, 1, does equal a candidate here: the one that lost.
    assert!(panic_text(|| shifted(2).steps().count()).contains("the body changes a candidate"));
    assert!(panic_text(|| shifted(3).steps().count()).contains("`1 + ..` inside each `step!`"));
    assert!(panic_text(|| nested(2).steps().count()).contains("inside another"));
}

#[test]
fn dot_marks_the_solution_and_escapes_text() {
    #[memo_dp(handle = table, steps = &'static str)]
    fn strip(text: &str) -> usize {
        if text.is_empty() {
            0
        } else {
            step!("<\\N&\"", 1 + strip(&text[1..])).min(step!("no", 9 + strip(&text[text.len()..])))
        }
    }
    let expected = r##"digraph "strip" {
    node [shape=box, style=rounded];
    edge [color=gray60];
    s0 [label="text = \"\\\"\\n\"\n2", style="rounded,filled", fillcolor="#ffe08a"];
    s0 -> s1 [label="\"<\\\\N&amp;\\\"\"", color="#c0392b", fontcolor="#c0392b", penwidth=2];
    s0 -> s2;
    s1 [label="text = \"\\n\"\n1", style="rounded,filled", fillcolor="#ffe08a"];
    s1 -> s2 [label="\"<\\\\N&amp;\\\"\"", color="#c0392b", fontcolor="#c0392b", penwidth=2];
    s2 [label="text = \"\"\n0", style="rounded,filled", fillcolor="#ffe08a"];
}
"##;
    assert_eq!(table("\"\n").dot(), expected);
}

#[test]
fn dot_needs_no_steps_and_has_a_limit() {
    #[memo_dp(handle = table)]
    fn chain(n: u32) -> u32 {
        if n == 0 { 0 } else { chain(n - 1) }
    }
    assert_eq!(table(9_999).dot().matches("->").count(), 9_999);
    assert_eq!(
        panic_text(|| table(10_000).dot()),
        "graph too large in chain: 10001 states, and `dot()` draws at most 10000"
    );
}
