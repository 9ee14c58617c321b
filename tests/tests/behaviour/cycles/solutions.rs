//! Solutions never come back to a state on their own path.

use std::collections::BTreeSet;

use memo_dp::{memo_dp, step};
use memo_dp_tests::panic_text;

use super::{FAR, Graph, distances, graphs, shuffled};

/// A step is the number of an edge.
#[memo_dp(fixpoint = FAR, handle = map, steps = usize)]
fn distance(graph: &Graph, at: usize) -> u64 {
    if at == 0 {
        return 0;
    }
    let edges = graph[at].iter().enumerate();
    edges
        .map(|(edge, &(to, length))| step!(edge, distance(graph, to).saturating_add(length)))
        .min()
        .unwrap_or(FAR)
}

/// Every shortest path that has no state twice.
fn simple_paths(graph: &Graph, far: &[u64], path: &mut Vec<usize>) -> Vec<Vec<usize>> {
    let (at, mut found) = (*path.last().unwrap(), Vec::new());
    if at == 0 {
        return vec![Vec::new()];
    }
    for (edge, &(to, length)) in graph[at].iter().enumerate() {
        if far[to].saturating_add(length) == far[at] && !path.contains(&to) {
            path.push(to);
            found.extend(
                simple_paths(graph, far, path).into_iter().map(|rest| [vec![edge], rest].concat()),
            );
            path.pop();
        }
    }
    found
}

#[test]
fn steps_replay_to_the_value() {
    for (graph, mut random) in graphs(300) {
        let (far, map) = (distances(&graph), map(&graph, 0));
        for start in shuffled(graph.len(), &mut random).into_iter().take(12) {
            let (mut at, mut sum, mut seen) = (start, 0, BTreeSet::from([start]));
            for edge in map.at(start).steps() {
                (at, sum) = (graph[at][edge].0, sum + graph[at][edge].1);
                assert!(seen.insert(at));
            }
            assert!(far[start] == FAR || (at, sum) == (0, far[start]));
        }
    }
}

#[test]
fn all_steps_gives_each_simple_path_once() {
    let mut most = 0;
    for (graph, mut random) in graphs(800).filter(|(graph, _)| graph.len() <= 12) {
        let (far, map) = (distances(&graph), map(&graph, 0));
        for start in shuffled(graph.len(), &mut random).into_iter().filter(|&at| far[at] < FAR) {
            let mut found: Vec<_> = map.at(start).all_steps().collect();
            assert!(map.at(start).steps().eq(found[0].iter().copied()));
            found.sort();
            assert_eq!(found, simple_paths(&graph, &far, &mut vec![start]));
            most = most.max(found.len());
        }
    }
    assert!(most > 50, "{most}");
}

#[test]
fn ties_that_only_lead_back_take_no_time() {
    // 1 has the only way out of forty states that all reach each other for nothing.
    let mut graph: Graph = (0..=40).map(|_| (1..=40).map(|to| (to, 0)).collect()).collect();
    graph[1].push((0, 5));
    assert_eq!(map(&graph, 1).all_steps().collect::<Vec<_>>(), [[40]]);
}

#[test]
fn off_a_cycle_the_first_tie_wins() {
    let graph = vec![vec![], vec![(2, 0), (0, 1)], vec![(1, 0)], vec![(2, 0), (0, 1)]];
    assert_eq!(map(&graph, 3).steps().collect::<Vec<_>>(), [0, 0, 1]);
    let dot = map(&graph, 3).dot();
    assert_eq!([" -> ", "penwidth"].map(|text| dot.matches(text).count()), [5, 3], "{dot}");
}

#[test]
fn a_state_that_keeps_its_start_or_has_the_result_is_a_leaf() {
    #[memo_dp(on_cycle = 100, handle = chain, steps = u32)]
    fn depth(at: u32) -> u32 {
        step!(at, 1 + depth(if at < 2 { 1 - at } else { at - 1 }))
    }
    assert_eq!((depth(3), chain(3).steps().collect::<Vec<_>>()), (102, vec![3, 2]));
    let graph = vec![vec![], vec![(2, 1)], vec![(1, 1)]];
    assert_eq!(map(&graph, 1).solution().step(), None);
}

#[test]
fn a_value_that_only_a_cycle_supports_is_untraceable() {
    #[memo_dp(fixpoint = 0, handle = counts, steps = ())]
    fn count(at: u8) -> u8 {
        step!((), (count(1 - at) + 1).min(9))
    }
    let counts = counts(0);
    let text = panic_text(|| counts.steps().count());
    assert!(
        text.ends_with(" at at = 0 has only `step!` candidates that lead round a cycle"),
        "{text}"
    );
}

#[test]
fn a_group_shares_a_table_and_a_step_may_have_several_children() {
    #[memo_dp]
    mod grammar {
        use memo_dp::step;

        /// The length of the shortest sentence.
        #[memo_dp(fixpoint = 99, handle = shortest, steps = &'static str)]
        pub fn sum(depth: u8) -> u32 {
            step!("sum", sum(depth))
                .min(step!("sum + term", sum(depth) + 1 + term(depth)))
                .min(step!("term * term", term(depth) + 1 + term(depth)))
        }

        #[memo_dp(fixpoint = 98 + u32::from(depth))]
        pub fn term(depth: u8) -> u32 {
            step!("(sum)", sum(depth & 1) + 2).min(step!("term", term(depth))).min(step!("1", 1))
        }
    }
    assert_eq!(grammar::shortest(1).all_steps().collect::<Vec<_>>(), [["term * term", "1", "1"]]);
    assert_eq!([grammar::sum(1), grammar::term(0)], [3, 1]);
}
