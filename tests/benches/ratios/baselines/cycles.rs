//! The special algorithms for graphs that loop.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

pub(crate) const FAR: u64 = u64::MAX;

/// Each node's edges, with their lengths.
pub(crate) type Graph<L = u64> = Vec<Vec<(usize, L)>>;

/// From node 0.
pub(crate) fn dijkstra(graph: &Graph) -> Vec<u64> {
    let (mut far, mut heap) = (vec![FAR; graph.len()], BinaryHeap::from([Reverse((0, 0))]));
    far[0] = 0;
    while let Some(Reverse((so_far, at))) = heap.pop() {
        if so_far == far[at] {
            for &(to, length) in &graph[at] {
                if so_far + length < far[to] {
                    far[to] = so_far + length;
                    heap.push(Reverse((far[to], to)));
                }
            }
        }
    }
    far
}

/// From the first cell to the last, where each cell but the first has a toll. It settles every cell, as a recursion must.
pub(crate) fn dijkstra_on_grid(tolls: &[Vec<u8>]) -> u32 {
    let side = tolls.len();
    let (mut far, mut heap) =
        (vec![u32::MAX; side * side], BinaryHeap::from([Reverse((0, 0_u16, 0_u16))]));
    far[0] = 0;
    while let Some(Reverse((so_far, row, column))) = heap.pop() {
        let (row, column) = (usize::from(row), usize::from(column));
        if so_far == far[row * side + column] {
            for (r, c) in neighbours(row, column).into_iter().filter(|&(r, c)| r < side && c < side)
            {
                let further = so_far + u32::from(tolls[r][c]);
                if further < far[r * side + c] {
                    far[r * side + c] = further;
                    heap.push(Reverse((further, r as u16, c as u16)));
                }
            }
        }
    }
    far[side * side - 1]
}

pub(crate) fn neighbours(row: usize, column: usize) -> [(usize, usize); 4] {
    [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row + 1, column),
        (row, column + 1),
    ]
}

/// Bellman and Ford with a queue, from node 0; `None` for a negative cycle.
pub(crate) fn bellman_ford(graph: &Graph<i64>) -> Option<Vec<i64>> {
    let (mut far, mut visits) = (vec![i64::MAX; graph.len()], vec![0; graph.len()]);
    let (mut queue, mut is_queued) = (VecDeque::from([0]), vec![false; graph.len()]);
    far[0] = 0;
    while let Some(at) = queue.pop_front() {
        (is_queued[at], visits[at]) = (false, visits[at] + 1);
        if visits[at] > graph.len() {
            return None;
        }
        for &(to, length) in &graph[at] {
            if far[at] + length < far[to] {
                far[to] = far[at] + length;
                if !std::mem::replace(&mut is_queued[to], true) {
                    queue.push_back(to);
                }
            }
        }
    }
    Some(far)
}

pub(crate) type Bits = [u64; 4];

pub(crate) struct Block {
    pub(crate) uses: Bits,
    pub(crate) defines: Bits,
    pub(crate) next: Vec<usize>,
}

impl Block {
    #[inline(always)]
    pub(crate) fn live_before(&self, mut live_at: impl FnMut(usize) -> Bits) -> Bits {
        let union = |all: Bits, more: Bits| std::array::from_fn(|at| all[at] | more[at]);
        let after = self.next.iter().fold([0; 4], |all, &next| union(all, live_at(next)));
        std::array::from_fn(|at| self.uses[at] | after[at] & !self.defines[at])
    }
}

/// A worklist, the last block first. It finds each block's predecessors in one array.
pub(crate) fn liveness(blocks: &[Block]) -> Vec<Bits> {
    let mut ends = vec![0_u32; blocks.len() + 1];
    blocks.iter().flat_map(|block| &block.next).for_each(|&next| ends[next] += 1);
    (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
    let mut before = vec![0_u32; ends[blocks.len()] as usize];
    for (at, block) in blocks.iter().enumerate() {
        for &next in &block.next {
            ends[next] -= 1;
            before[ends[next] as usize] = at as u32;
        }
    }
    let (mut live, mut is_queued) = (vec![[0; 4]; blocks.len()], vec![true; blocks.len()]);
    let mut queue = (0..blocks.len()).rev().collect::<VecDeque<_>>();
    while let Some(at) = queue.pop_front() {
        is_queued[at] = false;
        let now = blocks[at].live_before(|next| live[next]);
        if std::mem::replace(&mut live[at], now) != now {
            let earlier =
                before[ends[at] as usize..ends[at + 1] as usize].iter().map(|&at| at as usize);
            queue.extend(earlier.filter(|&at| !std::mem::replace(&mut is_queued[at], true)));
        }
    }
    live
}

/// A reward, and two outcomes that are equally likely.
pub(crate) type Action = (f64, [usize; 2]);

#[inline(always)]
pub(crate) fn best_action(actions: &[Action], mut worth: impl FnMut(usize) -> f64) -> f64 {
    actions
        .iter()
        .map(|&(reward, [a, b])| reward + 0.45 * (worth(a) + worth(b)))
        .fold(0.0, f64::max)
}

/// Sweeps in place until no state moves by `tolerance`.
pub(crate) fn value_iteration(actions: &[[Action; 2]], tolerance: f64) -> Vec<f64> {
    let (mut worth, mut moved) = (vec![0.0; actions.len()], f64::MAX);
    while moved >= tolerance {
        moved = 0.0;
        for (at, own) in actions.iter().enumerate() {
            let now = best_action(own, |next| worth[next]);
            moved = moved.max((now - std::mem::replace(&mut worth[at], now)).abs());
        }
    }
    worth
}
