//! The price of growing the stack.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use memo_dp::memo_dp;

use crate::harness::Bench;

#[memo_dp(v in 0..next.len())]
fn chain(next: &[usize], v: usize) -> u64 {
    if next[v] == v { 0 } else { chain(next, next[v]) + 1 }
}

fn chain_by_hand(next: &[usize], memo: &mut [u64], v: usize) -> u64 {
    if memo[v] == u64::MAX {
        memo[v] = if next[v] == v { 0 } else { chain_by_hand(next, memo, next[v]) + 1 };
    }
    memo[v]
}

const LEAVES: usize = 2_000_000;

/// What a descent saw: the depth of the first frame on a new segment, and the time of the loop.
#[derive(Default)]
struct Probe {
    latest_frame: Cell<usize>,
    crossing: Cell<Option<usize>>,
    looping: Cell<Duration>,
}

/// Descends to `depth`, and there calls [`LEAVES`] leaves in a loop.
#[memo_dp(v in 0..=depth + LEAVES)]
fn descend(probe: &Probe, depth: usize, v: usize) -> u64 {
    if v > depth {
        return v as u64;
    }
    let marker = 0u8;
    let frame = std::ptr::from_ref(black_box(&marker)).addr();
    if frame.abs_diff(probe.latest_frame.replace(frame)) > 1 << 20 && v > 0 {
        probe.crossing.set(probe.crossing.get().or(Some(v)));
    }
    if v < depth {
        return descend(probe, depth, v + 1);
    }
    let start = Instant::now();
    let sum = (1..=LEAVES).map(|leaf| descend(probe, depth, v + leaf)).sum();
    probe.looping.set(start.elapsed());
    sum
}

fn probed(depth: usize) -> Probe {
    let probe = Probe::default();
    black_box(descend(&probe, depth, 0));
    probe
}

pub(crate) fn run(bench: &mut Bench) {
    let len = black_box(3_000_000);
    let next: Vec<_> = (1..len).chain([len - 1]).collect();
    bench.row(
        "A chain 3,000,000 deep",
        2.0,
        || chain(&next, 0),
        || {
            std::thread::scope(|scope| {
                let thread = std::thread::Builder::new().stack_size(1 << 30);
                let solve = || chain_by_hand(&next, &mut vec![u64::MAX; len], 0);
                thread.spawn_scoped(scope, solve).expect("a thread").join().expect("no panic")
            })
        },
    );

    let name = "A loop of calls on a segment boundary, over away from it";
    if bench.wants(name) {
        let boundary = probed(1_000_000).crossing.get().expect("a second segment");
        bench.times(
            name,
            1.5,
            || probed(boundary - 1).looping.get(),
            || probed(boundary / 2).looping.get(),
        );
    }
}
