//! `fixpoint` and `on_cycle`, against the special algorithm for each problem.

use std::cmp::Reverse;
use std::hint::black_box;

use memo_dp::memo_dp;
use memo_dp_tests::Random;

use crate::baselines::cycles::{
    Action, Bits, Block, FAR, Graph, bellman_ford, best_action, dijkstra, dijkstra_on_grid,
    liveness, neighbours, value_iteration,
};
use crate::harness::Bench;

#[memo_dp(fixpoint = u32::MAX)]
fn toll_to(tolls: &[Vec<u8>], row: usize, column: usize) -> u32 {
    if (row, column) == (0, 0) {
        return 0;
    }
    let near =
        neighbours(row, column).into_iter().filter(|&(r, c)| r < tolls.len() && c < tolls.len());
    near.map(|(r, c)| toll_to(tolls, r, c)).min().unwrap().saturating_add(tolls[row][column].into())
}

#[memo_dp(fixpoint = None, row in 0..tolls.len(), column in 0..tolls.len())]
fn rising_toll_to(tolls: &[Vec<u8>], row: usize, column: usize) -> Option<Reverse<u32>> {
    if (row, column) == (0, 0) {
        return Some(Reverse(0));
    }
    let near =
        neighbours(row, column).into_iter().filter(|&(r, c)| r < tolls.len() && c < tolls.len());
    let Reverse(before) = near.map(|(r, c)| rising_toll_to(tolls, r, c)).max()??;
    Some(Reverse(before + u32::from(tolls[row][column])))
}

#[memo_dp(fixpoint = FAR, handle = distances)]
fn distance(graph: &Graph, at: usize) -> u64 {
    if at == 0 {
        return 0;
    }
    graph[at]
        .iter()
        .map(|&(to, length)| distance(graph, to).saturating_add(length))
        .min()
        .unwrap_or(FAR)
}

/// `into` has the edges that end at each node.
#[memo_dp(fixpoint = i64::MAX, max_rounds = into.len() + 1, handle = balances)]
fn balance(into: &Graph<i64>, at: usize) -> i64 {
    let reached = into[at].iter().map(|&(from, length)| (balance(into, from), length));
    let ways = reached.filter(|&(far, _)| far < i64::MAX).map(|(far, length)| far + length);
    ways.fold(if at == 0 { 0 } else { i64::MAX }, i64::min)
}

#[memo_dp(fixpoint = [0; 4], handle = live_sets)]
fn live(blocks: &[Block], at: usize) -> Bits {
    blocks[at].live_before(|next| live(blocks, next))
}

const TOLERANCE: f64 = 1e-9;

#[memo_dp(fixpoint = 0.0, until = |old, new| (old - new).abs() < TOLERANCE, handle = worths)]
fn worth(actions: &[[Action; 2]], at: usize) -> f64 {
    best_action(&actions[at], |next| worth(actions, next))
}

macro_rules! edits {
    ($($name:ident($($option:tt)*);)*) => {$(
        #[memo_dp($($option)*)]
        fn $name(a: &[u8], b: &[u8], i: usize, j: usize) -> u32 {
            if i == 0 || j == 0 {
                return (i + j) as u32;
            }
            let swap = $name(a, b, i - 1, j - 1) + u32::from(a[i - 1] != b[j - 1]);
            swap.min($name(a, b, i - 1, j) + 1).min($name(a, b, i, j - 1) + 1)
        }
    )*};
}

edits! {
    edits();
    edits_to_fixpoint(fixpoint = u32::MAX);
    edits_on_cycle(on_cycle = 0);
}

macro_rules! knapsacks {
    ($($name:ident($($option:tt)*);)*) => {$(
        #[memo_dp(i in 0..=items.len(), room in 0..=room, $($option)*)]
        fn $name(items: &[(usize, u64)], i: usize, room: usize) -> u64 {
            let Some(&(weight, value)) = items.get(i) else { return 0 };
            let skip = $name(items, i + 1, room);
            if weight > room { skip } else { skip.max(value + $name(items, i + 1, room - weight)) }
        }
    )*};
}

knapsacks! {
    knapsack();
    knapsack_to_fixpoint(fixpoint = 0);
    knapsack_on_cycle(on_cycle = 0);
}

fn undirected(len: usize, edges: impl Iterator<Item = (usize, usize, usize)>) -> Graph {
    let mut graph = vec![Vec::new(); len];
    for (a, b, length) in edges {
        graph[a].push((b, 1 + length as u64));
        graph[b].push((a, 1 + length as u64));
    }
    graph
}

fn shortest_paths(
    bench: &Bench,
    name: &str,
    target: f64,
    graph: impl FnOnce(&mut Random) -> Graph,
) {
    if bench.wants(name) {
        let graph = graph(&mut Random(1));
        let ours = || {
            let distances = distances(&graph, 0);
            (0..graph.len()).map(|at| distances.get(at)).collect()
        };
        bench.row(name, target).compare(ours, || dijkstra(&graph));
    }
}

/// Potentials make half the lengths negative, and no cycle; unless there is a `gain`.
fn negative_lengths(bench: &Bench, name: &str, gain: i64) {
    let (len, mut random) = (5000, Random(2));
    let heights: Vec<_> = (0..len).map(|_| random.below(10_000) as i64).collect();
    let (mut out, mut into) = (vec![Vec::new(); len], vec![Vec::new(); len]);
    for edge in 0..5 * len {
        let (from, to) =
            (edge % len, if edge < len { (edge + 1) % len } else { random.below(len) });
        let length = random.below(1000) as i64 + heights[to]
            - heights[from]
            - if edge == 77 { gain } else { 0 };
        out[from].push((to, length));
        into[to].push((from, length));
    }
    let ours = || {
        let balances = balances(&into, 0);
        (0..len).map(|at| balances.try_get(at).ok()).collect()
    };
    bench.row(name, 4.0).compare(ours, || bellman_ford(&out));
}

/// Loops nest up to six deep, and some blocks branch ahead.
fn program(len: usize, random: &mut Random) -> Vec<Block> {
    let mut headers = Vec::new();
    let block = |at: usize| {
        let mut next = Vec::from_iter((at + 1 < len).then_some(at + 1));
        match random.below(10) {
            0 if headers.len() < 6 => headers.push(at),
            1 => next.extend(headers.pop()),
            2 | 3 => next.push((at + 2 + random.below(5)).min(len - 1)),
            _ => {}
        }
        let mut some = |count| {
            let mut bits = [0; 4];
            (0..count).map(|_| random.below(256)).for_each(|bit| bits[bit / 64] |= 1 << (bit % 64));
            bits
        };
        Block { uses: some(2), defines: some(2), next }
    };
    (0..len).map(block).collect()
}

pub(crate) fn run(bench: &Bench) {
    let mut random = Random(3);
    let tolls: Vec<Vec<_>> =
        (0..1000).map(|_| (0..1000).map(|_| 1 + random.below(9) as u8).collect()).collect();
    (bench.row("Cycles: a 1,000² grid, values that fall", 4.0))
        .compare(|| toll_to(&tolls, 999, 999), || dijkstra_on_grid(&tolls));
    (bench.row("Cycles: a 1,000² grid, values that rise", 4.0))
        .compare(|| rising_toll_to(&tolls, 999, 999).unwrap().0, || dijkstra_on_grid(&tolls));
    shortest_paths(bench, "Cycles: a 1,000² grid, as lists of edges", 4.0, |random| {
        let steps = (0..1_000_000).flat_map(|at| {
            [(at % 1000 > 0).then(|| (at, at - 1)), (at >= 1000).then(|| (at, at - 1000))]
        });
        undirected(1_000_000, steps.flatten().map(|(a, b)| (a, b, random.below(9))))
    });
    for (name, len) in [
        ("Cycles: a sparse graph of 100,000", 100_000),
        ("Cycles: a sparse graph of 1,000,000", 1_000_000),
    ] {
        shortest_paths(bench, name, 4.0, |random| {
            undirected(
                len,
                (0..3 * len).map(|_| (random.below(len), random.below(len), random.below(1000))),
            )
        });
    }
    shortest_paths(bench, "Cycles: a complete graph of 2,000", 10.0, |random| {
        let pairs = (0..2000).flat_map(|a| (0..a).map(move |b| (a, b)));
        undirected(2000, pairs.map(|(a, b)| (a, b, random.below(100_000))))
    });
    shortest_paths(bench, "Cycles: a star of 200,000", 10.0, |random| {
        undirected(
            200_000,
            (0..200_000).filter(|&at| at != 1).map(|at| (at, 1, random.below(1000))),
        )
    });
    shortest_paths(bench, "Cycles: a star with a rim", 10.0, |_| {
        let rim = |at| if at == 2 { 0 } else { at - 1 };
        undirected(200_000, (2..200_000).flat_map(|at| [(at, 1, 200_000), (at, rim(at), 2)]))
    });
    negative_lengths(bench, "Cycles: negative lengths, 5,000 nodes", 0);
    negative_lengths(bench, "Cycles: a negative cycle, 5,000 nodes", 10_000);

    let blocks = program(100_000, &mut random);
    let ours = || {
        let sets = live_sets(&blocks, 0);
        (0..blocks.len()).map(|at| sets.get(at)).collect()
    };
    bench.row("Cycles: liveness, 100,000 blocks", 3.0).compare(ours, || liveness(&blocks));

    for (name, reach) in [
        ("Cycles: value iteration, near moves", 300),
        ("Cycles: value iteration, far moves", 50_000),
    ] {
        let mut action = |at: usize| {
            let outcomes =
                [(); 2].map(|()| (at + 100_000 - reach + random.below(2 * reach)) % 100_000);
            (random.below(100) as f64, outcomes)
        };
        let actions: Vec<_> = (0..100_000).map(|at| [action(at), action(at)]).collect();
        let ours = || {
            let worths = worths(&actions, 0);
            (0..actions.len()).map(|at| worths.get(at)).sum::<f64>().round()
        };
        bench
            .row(name, 3.0)
            .compare(ours, || value_iteration(&actions, TOLERANCE).iter().sum::<f64>().round());
    }

    let [a, b] = [(); 2].map(|()| random.letters(1500, 4));
    let items: Vec<_> =
        (0..100).map(|_| (1 + random.below(2000), random.below(1000) as u64)).collect();
    let (len, room) = black_box((1500, 50_000));
    let (edits, knapsack) = (|| edits(&a, &b, len, len), || knapsack(&items, 0, room));
    (bench.row("No cycles: edit distance with `fixpoint`", 1.3))
        .compare(|| edits_to_fixpoint(&a, &b, len, len), edits);
    (bench.row("No cycles: edit distance with `on_cycle`", 1.3))
        .compare(|| edits_on_cycle(&a, &b, len, len), edits);
    (bench.row("No cycles: knapsack with `fixpoint`", 1.3))
        .compare(|| knapsack_to_fixpoint(&items, 0, room), knapsack);
    (bench.row("No cycles: knapsack with `on_cycle`", 1.3))
        .compare(|| knapsack_on_cycle(&items, 0, room), knapsack);
}
