//! Random recursive functions, each compiled plain and annotated, and compared.
//!
//! `MEMO_DP_FUNCTIONS` sets how many each test makes, and `MEMO_DP_SEED` where it starts.

mod bindings;
mod markers;
mod recurrence;
mod source;

use std::ops::Range;

use memo_dp_compiler::{Use, split_attribute};
use memo_dp_tests::SCHEDULES;
use memo_dp_tests::scratch::{Crate, succeed};

use crate::recurrence::Recurrence;

const HARNESS: &str = concat!(
    include_str!("../programs/generated_harness.rs"),
    include_str!("../programs/generated_handles.rs")
);

/// Enough for every schedule to turn up.
const OPTIMISED_FUNCTIONS: u64 = 42;

#[derive(Clone, Copy, PartialEq)]
enum Build {
    /// Here overflow panics, and so does a false assumption of the sweeps.
    Debug,
    /// Here those assumptions are relied on, and loops are vectorised.
    Release,
}

fn seeds(usual_count: u64) -> Range<u64> {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = setting("MEMO_DP_SEED", 0);
    first..first + setting("MEMO_DP_FUNCTIONS", usual_count)
}

/// Builds the `functions` of each seed in a crate of their own, and calls their `check{seed}()`.
fn run(
    name: &str,
    build: Build,
    prelude: &str,
    seeds: Range<u64>,
    functions: impl Fn(u64) -> String,
) {
    let manifest = format!("[profile.dev.package.{name}]\ndebug = false\nincremental = false");
    let user = Crate::new(env!("CARGO_TARGET_TMPDIR"), name, "2024", "memo-dp", &manifest);
    for batch in seeds.collect::<Vec<_>>().chunks(200) {
        let checks: Vec<_> =
            batch.iter().map(|seed| format!("check{seed}(); println!();\n")).collect();
        let functions: String = batch.iter().map(|&seed| functions(seed)).collect();
        let mut cargo =
            user.cargo(&format!("{prelude}{functions}fn main() {{\n{}}}", checks.concat()), "run");
        cargo.args(["--features", "memo-dp/parallel"]).env("RAYON_NUM_THREADS", "3");
        cargo.env("MEMO_DP_NOTES", "0");
        cargo.args((build == Build::Release).then_some("--release"));
        assert_eq!(succeed(&mut cargo, "").lines().count(), batch.len());
    }
}

/// The schedules that `recurrence`'s plain call and its handle get.
fn schedules(recurrence: &Recurrence) -> Vec<String> {
    let source = source::annotated(recurrence).parse().unwrap();
    let item = split_attribute(source, |_| true).unwrap();
    let lines =
        Use::Attribute(item).explain().unwrap().reports.into_iter().flat_map(|report| report.lines);
    let schedule = |line: String| {
        Some(line.strip_prefix("schedule")?.split_once(": ")?.1.split_once(';')?.0.to_owned())
    };
    lines.filter_map(schedule).collect()
}

fn run_recurrences(name: &str, build: Build, seeds: Range<u64>) {
    // A count in the body keeps its loop scalar.
    let recurrence = |seed| Recurrence::random(seed, build == Build::Debug || seed % 4 == 0);
    run(name, build, HARNESS, seeds.clone(), |seed| source::functions(&recurrence(seed)));
    // A few seeds are for repeating a failure.
    if seeds.end - seeds.start >= OPTIMISED_FUNCTIONS {
        let hit: Vec<_> = seeds.flat_map(|seed| schedules(&recurrence(seed))).collect();
        let missed: Vec<_> =
            SCHEDULES.iter().filter(|name| !hit.iter().any(|hit| hit == *name)).collect();
        assert!(missed.is_empty(), "no function got {missed:?}");
    }
}

#[test]
fn bindings_are_followed() {
    run("bindings", Build::Debug, bindings::PRELUDE, seeds(120), bindings::functions);
}

#[test]
fn marked_chains_equal_plain_ones() {
    run("markers", Build::Debug, markers::PRELUDE, seeds(64), markers::functions);
}

#[test]
fn recurrences_equal_their_oracles() {
    run_recurrences("recurrences", Build::Debug, seeds(140));
}

#[test]
fn optimised_recurrences_equal_their_oracles() {
    run_recurrences("optimised", Build::Release, seeds(OPTIMISED_FUNCTIONS));
}
