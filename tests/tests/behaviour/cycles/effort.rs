//! On graphs where rounds would take quadratic time, each edge is read only a few times.

use memo_dp::memo_dp;
use memo_dp_tests::{Random, counted, ran};

use super::{FAR, Graph};

fn undirected(len: usize, edges: impl Iterator<Item = (usize, usize, usize)>) -> Graph {
    let mut graph = vec![Vec::new(); len];
    for (a, b, length) in edges {
        graph[a].push((b, length as u64));
        graph[b].push((a, length as u64));
    }
    graph
}

fn grid(side: usize, random: &mut Random) -> Graph {
    let steps = (1..side * side).flat_map(|at| [(at % side > 0, at, 1), (at >= side, at, side)]);
    let steps = steps.filter(|step| step.0);
    undirected(side * side, steps.map(|(_, at, back)| (at, at - back, random.below(100_000))))
}

/// The reads for each edge, in a solve from the last state.
fn effort<V>(graph: &Graph, solve: impl Fn(&Graph, usize) -> V) -> usize {
    counted(|| solve(graph, graph.len() - 1)).1 / graph.iter().map(Vec::len).sum::<usize>()
}

#[memo_dp(fixpoint = FAR, at in 0..graph.len())]
fn distance(graph: &Graph, at: usize) -> u64 {
    let edges = graph[at].iter().inspect(|_| ran());
    let ways = edges.map(|&(to, length)| distance(graph, to).saturating_add(length));
    if at == 0 { 0 } else { ways.min().unwrap_or(FAR) }
}

#[test]
fn shortest_paths_on_a_grid_a_band_and_a_road_with_hubs() {
    let mut random = Random(1);
    let pairs = (1..4000).flat_map(|at| (1..=at.min(9)).map(move |back| (at, at - back)));
    let band = undirected(4000, pairs.map(|(a, b)| (a, b, random.below(1000))));
    let road = (1..39_900)
        .flat_map(|at| [(at, at - 1, 1), (at, 39_900 + random.below(100), 3 * (40_000 - at))]);
    let graphs = [undirected(40_000, road), band, grid(100, &mut random)];
    let efforts = graphs.map(|graph| effort(&graph, distance));
    assert!(efforts.iter().all(|&effort| effort < 20), "{efforts:?}");
}

#[test]
fn widest_paths() {
    #[memo_dp(fixpoint = 0, at in 0..graph.len())]
    fn width(graph: &Graph, at: usize) -> u64 {
        let edges = graph[at].iter().inspect(|_| ran());
        let ways = edges.map(|&(to, own)| width(graph, to).min(own));
        if at == 0 { FAR } else { ways.max().unwrap_or(0) }
    }
    let efforts = [1, 2, 3, 4].map(|seed| effort(&grid(150, &mut Random(seed)), width));
    assert!(efforts.iter().all(|&effort| effort < 8), "{efforts:?}");
}

#[test]
fn a_group_goes_best_first_however_its_results_are_written() {
    #[memo_dp]
    mod group {
        use super::{FAR, Graph, ran};

        type Length = u64;

        #[memo_dp(fixpoint = FAR)]
        pub fn distance(graph: &Graph, at: usize) -> u64 {
            if at == 0 {
                0
            } else {
                (0..graph[at].len()).map(|edge| along(graph, at, edge)).min().unwrap_or(FAR)
            }
        }

        #[memo_dp(fixpoint = FAR)]
        fn along(graph: &Graph, at: usize, edge: usize) -> Length {
            ran();
            let (to, length) = graph[at][edge];
            beyond(graph, to).map_or(FAR, |far| far + length)
        }

        #[memo_dp(fixpoint = None)]
        fn beyond(graph: &Graph, at: usize) -> Option<u64> {
            Some(distance(graph, at)).filter(|&far| far < FAR)
        }
    }
    let effort = effort(&grid(60, &mut Random(1)), group::distance);
    assert!(effort < 6, "{effort}");
}
