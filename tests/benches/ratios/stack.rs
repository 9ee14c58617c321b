//! The price of growing the stack.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use memo_dp::memo_dp;

use crate::baselines::recursions as by_hand;
use crate::harness::{Bench, Clock};

#[memo_dp(v in 0..next.len())]
fn chain(next: &[usize], v: usize) -> u64 {
    if next[v] == v { 0 } else { chain(next, next[v]) + 1 }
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
    let start = ThreadTime::now();
    let sum = (1..=LEAVES).map(|leaf| descend(probe, depth, v + leaf)).sum();
    probe.looping.set(start.elapsed());
    sum
}

fn probed(depth: usize) -> Probe {
    let probe = Probe::default();
    black_box(descend(&probe, depth, 0));
    probe
}

pub(crate) fn run(bench: &Bench) {
    let len = black_box(3_000_000);
    let next: Vec<_> = (1..len).chain([len - 1]).collect();
    (bench.row("A chain 3,000,000 deep", 2.0).on(Clock::Process))
        .compare(|| chain(&next, 0), || by_hand::chain(&next));

    let name = "A loop of calls on a segment boundary, over away from it";
    if bench.wants(name) {
        let boundary = probed(1_000_000).crossing.get().expect("a second segment");
        (bench.row(name, 1.5)).times(&[&|| probed(boundary - 1).looping.get(), &|| {
            probed(boundary / 2).looping.get()
        }]);
    }
}
