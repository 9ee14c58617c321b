//! Cycles through several functions. An even state belongs to one, and an odd state to the other.

use memo_dp::{Kept, memo_dp};
use memo_dp_tests::{counted, ran};

use super::on_cycle::{expected, mixed};
use super::{FAR, Graph, assert_answers, distances, graphs};

#[memo_dp]
mod two_tables {
    use super::{FAR, Graph};

    #[memo_dp(fixpoint = FAR, half in 0..graph.len() / 3, handle = evens)]
    pub fn even(graph: &Graph, half: usize) -> u64 {
        if half == 0 { 0 } else { nearest(graph, 2 * half) }
    }

    #[memo_dp(fixpoint = u64::MAX, max_rounds = roads.len() + 1)]
    pub fn odd(roads: &Graph, name: String) -> u64 {
        nearest(roads, name.parse().unwrap())
    }

    pub fn nearest(graph: &Graph, at: usize) -> u64 {
        let far = |to: usize| {
            if to.is_multiple_of(2) { even(graph, to / 2) } else { odd(graph, to.to_string()) }
        };
        graph[at].iter().map(|&(to, length)| far(to).saturating_add(length)).min().unwrap_or(FAR)
    }
}

#[test]
fn members_have_tables_of_their_own() {
    for (graph, mut random) in graphs(200) {
        let (expected, evens) = (distances(&graph), two_tables::evens(&graph, 0));
        let odd = |at: usize| two_tables::odd(&graph, at.to_string());
        assert_answers(&expected, &mut random, |at| {
            if at % 2 == 0 {
                evens.get(at / 2)
            } else if at < 12 {
                odd(at)
            } else {
                expected[at]
            }
        });
        let last = (graph.len() - 1) / 2;
        assert_eq!(two_tables::even(&graph, last), expected[2 * last]);
    }
}

#[test]
fn a_drawing_goes_through_the_cycles_of_another_member() {
    // 2 reads 1, which is on a cycle with 3, which reads 4.
    let graph =
        vec![vec![], vec![(3, 1)], vec![(1, 1)], vec![(1, 1), (4, 1)], vec![(0, 1), (2, 1)]];
    let dot = two_tables::evens(&graph, 1).dot();
    assert!(dot.contains("half = 1\\n4") && dot.contains("half = 2\\n1"), "{dot}");
    assert_eq!(dot.matches(" -> ").count(), 3, "{dot}");
}

#[test]
fn results_may_differ_in_type() {
    for (graph, mut random) in graphs(100) {
        memo_dp::capture! {
            #[memo_dp(fixpoint = FAR)]
            fn distance(at: usize) -> u64 {
                if at == 0 { 0 } else { (0..graph[at].len()).filter_map(|edge| along(at, edge)).min().unwrap_or(FAR) }
            }
            #[memo_dp(fixpoint = None)]
            fn along(at: usize, edge: usize) -> Option<u64> {
                let (to, length) = graph[at][edge];
                Some(distance(to)).filter(|&far| far < FAR).map(|far| far + length)
            }
        }
        let expected = distances(&graph);
        if let Some(&(to, length)) = graph.last().unwrap().first() {
            assert_eq!(
                along(graph.len() - 1, 0).unwrap_or(FAR),
                expected[to].saturating_add(length)
            );
        }
        assert_answers(&expected, &mut random, distance);
    }
}

struct Sheet {
    cells: Kept<Graph>,
}

#[memo_dp]
impl Sheet {
    #[memo_dp(keep = self.cells, on_cycle = at as u64)]
    fn even(&self, at: usize) -> u64 {
        ran();
        mixed(&self.cells[at], |to| self.either(to))
    }

    #[memo_dp(keep = self.cells, on_cycle = half as u64 * 2 + 1, half in 0..self.cells.len() / 2)]
    fn odd(&self, half: usize) -> u64 {
        ran();
        // The tables that a solve has not come to yet are in use too.
        memo_dp::clear();
        mixed(&self.cells[2 * half + 1], |to| self.either(to))
    }

    fn either(&self, at: usize) -> u64 {
        if at.is_multiple_of(2) { self.even(at) } else { self.odd(at / 2) }
    }
}

#[test]
fn kept_members_share_their_tables_whichever_is_asked() {
    for (graph, mut random) in graphs(100) {
        let (expected, sheet) = (expected(&graph), Sheet { cells: Kept::new(graph) });
        let ((), runs) = counted(|| assert_answers(&expected, &mut random, |at| sheet.either(at)));
        assert_eq!(runs, expected.len());
    }
}

#[test]
fn a_thread_keeps_a_group() {
    #[memo_dp]
    mod game {
        #[memo_dp(keep, fixpoint = false)]
        pub fn wins(at: u32) -> bool {
            memo_dp_tests::ran();
            at != 0 && [at / 2 * (at % 2), (at + 3) % 20].into_iter().any(loses)
        }
        #[memo_dp(keep, fixpoint = false)]
        pub fn loses(at: u32) -> bool {
            at == 0 || [at / 2 * (at % 2), (at + 3) % 20].into_iter().all(wins)
        }
    }
    let moves = |at: usize| [at / 2 * (at % 2), (at + 3) % 20];
    let body = |old: &[(bool, bool)], at: usize| {
        (
            at != 0 && moves(at).iter().any(|&to| old[to].1),
            at == 0 || moves(at).iter().all(|&to| old[to].0),
        )
    };
    let expected = super::rounds(20, (false, false), body).0;
    assert_eq!((0..20).map(|at| (game::wins(at), game::loses(at))).collect::<Vec<_>>(), expected);
    assert_eq!(counted(|| game::wins(7)).1, 0);
}
