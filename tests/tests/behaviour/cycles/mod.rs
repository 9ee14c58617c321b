//! `fixpoint` and `on_cycle`. The plain recursion never ends here, so the oracle is plain rounds over all the states,
//! or components that are computed apart.

mod effort;
mod failures;
mod fixpoints;
mod groups;
mod on_cycle;
mod solutions;

use memo_dp_tests::Random;

const FAR: u64 = u64::MAX;

/// Each state's edges, with their lengths.
type Graph = Vec<Vec<(usize, u64)>>;

/// Nested and overlapping cycles, self-loops and lengths of zero. Some are large enough to settle best first.
fn graphs(count: u64) -> impl Iterator<Item = (Graph, Random)> {
    (0..count).map(|seed| {
        let mut random = Random(seed);
        let len = 1 + random.below(if seed % 4 == 0 { 300 } else { 12 });
        let (reach, degree, longest) =
            (random.pick(&[1, 3, len]), 1 + random.below(4), random.pick(&[1, 3, 100]));
        let mut edges = |from: usize| {
            let edge = |random: &mut Random| {
                let to = (from + len * reach + random.below(2 * reach + 1) - reach) % len;
                (to, random.below(longest) as u64)
            };
            (0..random.below(degree + 1) + usize::from(seed % 2 == 0))
                .map(|_| edge(&mut random))
                .collect()
        };
        ((0..len).map(&mut edges).collect(), random)
    })
}

/// Recomputes every state from the round before until none changes. Returns the rounds that changed something, too.
fn rounds<V: Clone + PartialEq>(
    len: usize,
    start: V,
    body: impl Fn(&[V], usize) -> V,
) -> (Vec<V>, usize) {
    let mut values = vec![start; len];
    for round in 0.. {
        let next: Vec<_> = (0..len).map(|state| body(&values, state)).collect();
        if next == values {
            return (values, round);
        }
        values = next;
    }
    unreachable!()
}

fn distances(graph: &Graph) -> Vec<u64> {
    let body = |far: &[u64], at: usize| {
        let ways = graph[at].iter().map(|&(to, length)| far[to].saturating_add(length));
        if at == 0 { 0 } else { ways.min().unwrap_or(FAR) }
    };
    rounds(graph.len(), FAR, body).0
}

/// Whether each state can reach itself.
fn lie_on_cycles(graph: &Graph) -> Vec<bool> {
    let reaches = |goal: usize| {
        let body =
            |found: &[bool], at: usize| graph[at].iter().any(|&(to, _)| to == goal || found[to]);
        rounds(graph.len(), false, body).0[goal]
    };
    (0..graph.len()).map(reaches).collect()
}

/// The states in a random order.
fn shuffled(len: usize, random: &mut Random) -> Vec<usize> {
    let mut order = (0..len).collect::<Vec<_>>();
    for at in 1..len {
        order.swap(at, random.below(at + 1));
    }
    order
}

/// Asks for all the states in a random order.
#[track_caller]
fn assert_answers<V: PartialEq + std::fmt::Debug>(
    expected: &[V],
    random: &mut Random,
    ask: impl Fn(usize) -> V,
) {
    for state in shuffled(expected.len(), random) {
        assert_eq!(ask(state), expected[state], "state {state} of {}", expected.len());
    }
}

/// A cycle of `len` states, each of which reads the next; the last has a way out too.
fn ring(len: usize) -> Graph {
    (0..len)
        .map(|at| if at + 1 == len { vec![(1, 1), (0, 1)] } else { vec![(at + 1, 1)] })
        .collect()
}
