//! Random recursive functions, each compiled plain and annotated, and compared.
//!
//! `MEMO_DP_FUNCTIONS` sets how many each test makes, and `MEMO_DP_SEED` where it starts.

mod bindings;
mod coverage;
mod markers;
mod problem;
mod recurrence;
mod source;
mod unqualified;
mod unreached;

use std::ops::Range;

use memo_dp_tests::scratch::{Crate, succeed};

use crate::recurrence::Recurrence;

const HARNESS: &str = concat!(
    include_str!("../programs/generated_harness.rs"),
    include_str!("../programs/generated_handles.rs"),
    include_str!("../programs/generated_nesting.rs")
);

/// Three of each kind.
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
/// Returns what each of those printed.
fn run(
    name: &str,
    build: Build,
    prelude: &str,
    seeds: impl Iterator<Item = u64>,
    functions: impl Fn(u64) -> String,
) -> Vec<String> {
    let manifest = format!("[profile.dev.package.{name}]\ndebug = false\nincremental = false");
    let user = Crate::new(env!("CARGO_TARGET_TMPDIR"), name, "2024", "memo-dp", &manifest);
    let mut lines = Vec::new();
    for batch in seeds.collect::<Vec<_>>().chunks(200) {
        let checks: Vec<_> =
            batch.iter().map(|seed| format!("check{seed}(); println!();\n")).collect();
        let functions: String = batch.iter().map(|&seed| functions(seed)).collect();
        let mut cargo =
            user.cargo(&format!("{prelude}{functions}fn main() {{\n{}}}", checks.concat()), "run");
        cargo.args(["--features", "memo-dp/parallel"]).env("RAYON_NUM_THREADS", "3");
        cargo.env("MEMO_DP_NOTES", "0");
        cargo.args((build == Build::Release).then_some("--release"));
        let printed = succeed(&mut cargo, "");
        assert_eq!(printed.lines().count(), batch.len());
        lines.extend(printed.lines().map(str::to_owned));
    }
    lines
}

fn run_recurrences(name: &str, build: Build, seeds: Range<u64>) {
    // A count in the body keeps its loop scalar.
    let random = |seed| Recurrence::random(seed, build == Build::Debug || seed % 4 == 0);
    let mut recurrences: Vec<_> = seeds.clone().map(random).collect();
    // A few seeds are for repeating a failure.
    let must_cover = seeds.end - seeds.start >= OPTIMISED_FUNCTIONS;
    if must_cover {
        coverage::add_witnesses(&mut recurrences, seeds.end);
    }
    let seen = run(name, build, HARNESS, recurrences.iter().map(|each| each.seed), |seed| {
        source::functions(recurrences.iter().find(|each| each.seed == seed).unwrap())
    });
    let missed = coverage::missed(&recurrences, &seen);
    assert!(!must_cover || missed.is_empty(), "no function was seen to run on {missed:?}");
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

#[test]
fn unreached_keys_are_left_out() {
    run("unreached", Build::Debug, problem::PRELUDE, seeds(30), unreached::functions);
}

#[test]
fn optimised_unreached_keys_are_left_out() {
    run("unreached_optimised", Build::Release, problem::PRELUDE, seeds(15), unreached::functions);
}

#[test]
fn optimised_costs_that_do_not_qualify_fail_by_name() {
    let lines =
        run("unqualified", Build::Release, problem::PRELUDE, seeds(10), unqualified::functions);
    let outcomes: Vec<_> = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    let named = outcomes.iter().filter(|&&outcome| outcome == "named").count();
    assert!(4 * named >= 3 * outcomes.len(), "{named} of {} failed by name", outcomes.len());
}
