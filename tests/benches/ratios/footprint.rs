//! Peak resident memory of sweeps, each in a process of its own. It needs Linux's `/proc`.

use std::hint::black_box;
use std::process::Command;

use crate::bottom_up::{fibonacci, ways};
use crate::grids::lcs;
use crate::harness::Bench;
use crate::inputs::{coins, sizes, texts};
use crate::shapes::upwards;

const CHILD: &str = "child:";
const TARGET_MIB: f64 = 32.0;

type Solve = fn() -> u32;

const SOLVES: [(&str, Solve); 4] = [
    ("Memory of LCS 30,000²", || {
        let [a, b] = texts(30_000);
        lcs(&a, &b, 0, 0)
    }),
    ("Memory of coin change 500 × 400,000", || ways(&coins(500), 0, 400_000)),
    ("Memory of subset sums counted upwards, 300 × 60,000", || {
        let a = sizes(300, 400);
        upwards(&a, a.iter().sum(), 0, 0)
    }),
    ("Memory of Fibonacci 150,000,000", || fibonacci(black_box(150_000_000))),
];

pub(crate) fn run(bench: &Bench) {
    println!("\n| Work | Peak resident, MiB | Target |\n|---|--:|--:|");
    for (name, _) in SOLVES.iter().filter(|(name, _)| bench.wants(name)) {
        let child = Command::new(std::env::current_exe().expect("our own path"))
            .arg(format!("{CHILD}{name}"))
            .output();
        match String::from_utf8_lossy(&child.expect("a child process").stdout).trim().parse::<f64>()
        {
            Ok(kib) => {
                let verdict = if kib / 1024.0 > TARGET_MIB { " MISSED" } else { "" };
                println!("| {name} | {:.1} | {TARGET_MIB}{verdict} |", kib / 1024.0);
            }
            Err(_) => println!("| {name} | not measured | {TARGET_MIB} |"),
        }
    }
}

/// If `argument` names a solve for a child, runs it and prints the peak in KiB.
pub(crate) fn run_as_child(argument: &str) -> bool {
    let Some((_, solve)) =
        SOLVES.iter().find(|(name, _)| argument.strip_prefix(CHILD) == Some(name))
    else {
        return false;
    };
    black_box(solve());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.unwrap_or_default());
    true
}
