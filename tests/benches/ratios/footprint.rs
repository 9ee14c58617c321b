//! Peak resident memory of solves, each in a process of its own. It needs Linux's `/proc`.

use std::hint::black_box;
use std::process::Command;

use crate::bottom_up::{fibonacci, ways};
use crate::coupled::{alignment, group_score, keyed_score};
use crate::grids::lcs;
use crate::harness::Bench;
use crate::inputs::{bases, coins, prefix_sums, sizes, texts};
use crate::markers::{merge, shares};
use crate::shapes::upwards;
use crate::solutions::{
    edit_script, hidden_model, intervals, last_row, local_alignment, many_items, packed_items,
    viterbi,
};
use crate::unranged::one_lcs;

const CHILD: &str = "child:";
/// The targets in MiB: where only values are asked for, and with a solution.
const VALUE: f64 = 32.0;
const SOLUTION: f64 = 128.0;

type Solve = fn();

fn on<const LEN: usize, R>(make: fn(usize) -> [Vec<u8>; 2], solve: fn(&[u8], &[u8]) -> R) {
    let [a, b] = make(LEN);
    black_box(solve(&a, &b));
}

const SOLVES: [(&str, f64, Solve); 20] = [
    ("Memory of LCS 1,500² with no ranges", VALUE, one_lcs::<1500, false>),
    ("Memory of the same in an `FxHashMap`", f64::INFINITY, one_lcs::<1500, true>),
    ("Memory of LCS 4,743² with no ranges", 10.0 * VALUE, one_lcs::<4743, false>),
    ("Memory of that in an `FxHashMap`", f64::INFINITY, one_lcs::<4743, true>),
    ("Memory of LCS 30,000²", VALUE, || on::<30_000, _>(texts, |a, b| lcs(a, b, 0, 0))),
    ("Memory of coin change 500 × 400,000", VALUE, || {
        _ = black_box(ways(&coins(500), 0, 400_000));
    }),
    ("Memory of subset sums counted upwards, 300 × 60,000", VALUE, || {
        let a = sizes(300, 400);
        black_box(upwards(&a, a.iter().sum(), 0, 0));
    }),
    ("Memory of Fibonacci 150,000,000", VALUE, || _ = black_box(fibonacci(black_box(150_000_000)))),
    ("Memory of an edit script, 30,000²", SOLUTION, || on::<30_000, _>(texts, edit_script)),
    ("Memory of an edit script, 100,000²", 1024.0, || on::<100_000, _>(texts, edit_script)),
    ("Memory of a knapsack's items", SOLUTION, || _ = black_box(packed_items(&many_items()))),
    ("Memory of a knapsack's last row", VALUE, || _ = black_box(last_row(&many_items()))),
    ("Memory of intervals through a handle", VALUE, || _ = black_box(intervals(&prefix_sums(800)))),
    ("Memory of affine gaps as a group", VALUE, || on::<10_000, _>(bases, group_score)),
    ("Memory of affine gaps with a `Finite` key", VALUE, || on::<10_000, _>(bases, keyed_score)),
    ("Memory of affine gaps with the alignment", SOLUTION, || on::<10_000, _>(bases, alignment)),
    ("Memory of a local alignment", SOLUTION, || on::<10_000, _>(bases, local_alignment)),
    ("Memory of Viterbi with the path", SOLUTION, || {
        let (model, seen) = hidden_model();
        black_box(viterbi(&model, &seen));
    }),
    ("Memory of `range_query!` window sums", VALUE, || {
        black_box(shares(&sizes(100, 100_000), 0, 100_000));
    }),
    ("Memory of `monotone!` merging intervals", 512.0, || {
        black_box(merge(&prefix_sums(5000), 0, 5000));
    }),
];

pub(crate) fn run(bench: &Bench) {
    println!("\n| Work | Peak resident, MiB | Target |\n|---|--:|--:|");
    for (name, target, _) in SOLVES.iter().filter(|(name, ..)| bench.wants(name)) {
        let child = Command::new(std::env::current_exe().expect("our own path"))
            .arg(format!("{CHILD}{name}"))
            .output();
        match String::from_utf8_lossy(&child.expect("a child process").stdout).trim().parse::<f64>()
        {
            Ok(kib) => {
                let verdict = if kib / 1024.0 > *target { " MISSED" } else { "" };
                let target = if target.is_finite() { target.to_string() } else { String::new() };
                println!("| {name} | {:.1} | {target}{verdict} |", kib / 1024.0);
            }
            Err(_) => println!("| {name} | not measured | {target} |"),
        }
    }
}

/// If `argument` names a solve for a child, runs it and prints the peak in KiB.
pub(crate) fn run_as_child(argument: &str) -> bool {
    let Some((.., solve)) =
        SOLVES.iter().find(|(name, ..)| argument.strip_prefix(CHILD) == Some(name))
    else {
        return false;
    };
    solve();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.unwrap_or_default());
    true
}
