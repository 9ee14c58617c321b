//! Solves that do not settle, or end in the middle of a component.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use memo_dp::{FailureKind, memo_dp};
use memo_dp_tests::{counted, panic_text, ran};

use super::{FAR, Graph, assert_answers, distances, graphs, ring, rounds};

#[test]
fn a_cycle_that_never_settles_shows_its_states() {
    #[memo_dp(fixpoint = false)]
    fn liar(at: u8) -> bool {
        ran();
        liar(1 - at) ^ (at == 0)
    }
    let (text, runs) = counted(|| panic_text(|| liar(0)));
    assert!(text.starts_with("no fixpoint in liar: a cycle of 2 states still changes after 100000 rounds, last at at = "), "{text}");
    assert!(runs < 250_000);
}

#[test]
fn max_rounds_finds_exactly_the_negative_cycles() {
    #[memo_dp(fixpoint = 0, max_rounds = graph.len() + 1, handle = lowest_walks)]
    fn lowest(graph: &Graph, at: usize) -> i64 {
        graph[at]
            .iter()
            .map(|&(to, length)| lowest(graph, to) + length as i64 - 12)
            .fold(0, i64::min)
    }
    let mut outcomes = [0, 0];
    for (graph, _) in graphs(600) {
        let round = |old: &Vec<i64>| {
            graph
                .iter()
                .map(|edges| {
                    edges.iter().map(|&(to, length)| old[to] + length as i64 - 12).fold(0, i64::min)
                })
                .collect::<Vec<_>>()
        };
        let last = graph.iter().fold(vec![0; graph.len()], |old, _| round(&old));
        let walks = lowest_walks(&graph, 0);
        let found: Result<Vec<_>, _> =
            (0..graph.len()).map(|at| walks.try_get(at).map_err(|error| error.kind())).collect();
        outcomes[usize::from(found.is_ok())] += 1;
        assert_eq!(
            found,
            if round(&last) == last { Ok(last) } else { Err(FailureKind::NoFixpoint) }
        );
    }
    assert!(outcomes[0] > 50 && outcomes[1] > 50, "{outcomes:?}");
}

#[test]
fn max_rounds_allows_all_that_plain_rounds_need() {
    #[memo_dp(fixpoint = 0, max_rounds = limit)]
    fn level(graph: &Graph, limit: usize, at: usize) -> u64 {
        graph[at]
            .iter()
            .map(|&(to, gain)| level(graph, limit, to) + gain % 3)
            .max()
            .unwrap_or(0)
            .min(40)
    }
    for (graph, mut random) in graphs(600) {
        let body = |old: &[u64], at: usize| {
            graph[at].iter().map(|&(to, gain)| old[to] + gain % 3).max().unwrap_or(0).min(40)
        };
        let ((expected, needed), at) = (rounds(graph.len(), 0, body), random.below(graph.len()));
        assert_eq!(level(&graph, needed, at), expected[at]);
    }
}

thread_local! {
    /// The runs that are left before a body panics.
    static FUSE: Cell<usize> = const { Cell::new(usize::MAX) };
}

#[memo_dp(fixpoint = FAR, at in 0..covered, handle = map)]
fn distance(graph: &Graph, covered: usize, at: usize) -> u64 {
    if FUSE.replace(FUSE.get().wrapping_sub(1)) == 0 {
        resume_unwind(Box::new(()));
    }
    let ways =
        graph[at].iter().map(|&(to, length)| distance(graph, covered, to).saturating_add(length));
    if at == 0 { 0 } else { ways.min().unwrap_or(FAR) }
}

#[test]
fn a_panic_forgets_the_open_states() {
    let mut panics = 0;
    for (graph, mut random) in graphs(300) {
        let (expected, map) = (distances(&graph), map(&graph, random.below(2 * graph.len()), 0));
        for _ in 0..3 {
            FUSE.set(random.below(3 * graph.len()));
            let at = random.below(graph.len());
            panics += usize::from(catch_unwind(AssertUnwindSafe(|| map.get(at))).is_err());
            assert!(map.entries().into_iter().all(|(at, far)| far == expected[at]));
        }
        FUSE.set(usize::MAX);
        assert_answers(&expected, &mut random, |at| map.get(at));
    }
    assert!(panics > 50, "{panics}");
}

#[test]
fn a_watcher_sees_only_settled_states_and_may_stop() {
    let graph = ring(20_000);
    let (map, mut reports) = (map(&graph, graph.len(), graph.len() - 1), 0);
    let stopped = map.try_value_with(|stats| {
        reports += 1;
        assert!(map.entries().iter().all(|&(at, _)| at == 0));
        if stats.states > 0 || reports > 1 {
            let refused = map.try_get(graph.len() - 1).unwrap_err();
            assert_eq!(refused.kind(), FailureKind::Cycle);
        }
        if stats.states > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(stopped.unwrap_err().kind(), FailureKind::Stopped);
    assert_eq!(map.get(1), 19_999);
}

#[test]
fn a_watcher_can_stop_rounds_that_never_end() {
    #[memo_dp(fixpoint = 0, max_rounds = usize::MAX, handle = counts)]
    fn count(at: u32) -> u64 {
        ran();
        count((at + 1) % 100) + 1
    }
    let mut reports = 0;
    let watch = |_| {
        reports += 1;
        if reports > 15 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert_eq!(counts(0).try_value_with(watch).unwrap_err().kind(), FailureKind::Stopped);
}

#[test]
fn an_unseen_call_gets_no_value_so_far_and_leaves_the_solve_alone() {
    thread_local!(static TEXTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    fn peek() {
        let text = panic_text(|| top(9));
        TEXTS.with_borrow_mut(|texts| texts.push(text));
    }
    #[memo_dp(keep, fixpoint = 0)]
    fn top(at: u32) -> u32 {
        let next = top((at + 1) % 5);
        if at == 2 && TEXTS.with_borrow(Vec::is_empty) {
            peek();
        }
        next.max(at)
    }
    assert_eq!([top(0), top(3), top(9)], [4, 4, 9]);
    assert!(
        TEXTS.take()[0]
            .starts_with("cycle in top: this call needs a state of a cycle that has not settled")
    );
}
