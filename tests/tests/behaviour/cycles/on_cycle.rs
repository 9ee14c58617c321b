//! The answers of `on_cycle`.

use memo_dp::memo_dp;
use memo_dp_tests::{counted, ran};

use super::{Graph, assert_answers, graphs, lie_on_cycles, rounds};

/// A state on a cycle has its own number, and any other mixes what it reads.
pub(super) fn expected(graph: &Graph) -> Vec<u64> {
    let is_on_cycle = lie_on_cycles(graph);
    let body = |old: &[u64], at: usize| {
        if is_on_cycle[at] { at as u64 } else { mixed(&graph[at], |to| old[to]) }
    };
    rounds(graph.len(), 0, body).0
}

pub(super) fn mixed(edges: &[(usize, u64)], mut read: impl FnMut(usize) -> u64) -> u64 {
    edges.iter().fold(7, |sum, &(to, length)| (sum * 31 + read(to) + length) % 1_000_003)
}

#[test]
fn exactly_the_states_on_cycles_have_the_result_and_each_runs_once() {
    /// It has no `PartialEq`.
    #[derive(Clone)]
    struct Mix(u64);
    #[memo_dp(on_cycle = Mix(at as u64), handle = mixes)]
    fn mix(graph: &Graph, at: usize) -> Mix {
        ran();
        Mix(mixed(&graph[at], |to| mix(graph, to).0))
    }
    for (graph, mut random) in graphs(300) {
        let (expected, mixes) = (expected(&graph), mixes(&graph, 0));
        let ((), runs) = counted(|| assert_answers(&expected, &mut random, |at| mixes.get(at).0));
        assert_eq!(runs, graph.len());
    }
}

#[test]
fn a_cycle_is_one_of_calls_that_really_run() {
    #[memo_dp(on_cycle = None, at in 0..needs.len())]
    fn size(needs: &[&[usize]], at: usize) -> Option<usize> {
        needs[at].iter().try_fold(1, |sum, &part| Some(sum + size(needs, part)?))
    }
    // 2 would close a cycle through 3, but it stops at 1.
    let needs: &[&[usize]] = &[&[], &[1], &[1, 3], &[0, 2], &[0, 0]];
    assert_eq!([0, 1, 2, 3, 4].map(|at| size(needs, at)), [Some(1), None, None, None, Some(3)]);
}

#[test]
fn an_ignored_parameter_is_passed_along() {
    #[memo_dp(on_cycle = at as u64, ignore(log))]
    fn mix(graph: &Graph, at: usize, log: &mut Vec<usize>) -> u64 {
        log.push(at);
        mixed(&graph[at], |to| mix(graph, to, log))
    }
    for (graph, mut random) in graphs(100) {
        let (mut log, at) = (Vec::new(), random.below(graph.len()));
        assert_eq!(mix(&graph, at, &mut log), expected(&graph)[at]);
        log.sort_unstable();
        assert!(log.contains(&at) && log.windows(2).all(|pair| pair[0] < pair[1]));
    }
}
