//! Random recursive functions, each compiled plain and annotated, and compared: with the library, and as bundles.
//!
//! `MEMO_DP_FUNCTIONS` sets how many each test makes, and `MEMO_DP_SEED` where it starts.

mod behaviour;
mod bindings;
mod bundles;
mod coverage;
mod markers;
mod problem;
mod recurrence;
mod solutions;
mod source;
mod unqualified;
mod unreached;

use std::ops::Range;

use memo_dp_tests::quick_or;
use memo_dp_tests::scratch::{Crate, succeed};

use crate::Build::{Debug, Release};
use crate::Runtime::{Bundle, Library};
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

#[derive(Clone, Copy, PartialEq)]
enum Runtime {
    Library,
    Bundle,
}

/// A quick run gets a twentieth of the `usual_count`, and a bundle a third of either.
fn seeds(runtime: Runtime, usual_count: u64) -> Range<u64> {
    let usual_count = quick_or(usual_count.div_ceil(20), usual_count);
    let usual_count = if runtime == Bundle { usual_count.div_ceil(3) } else { usual_count };
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = setting("MEMO_DP_SEED", 0);
    first..first + setting("MEMO_DP_FUNCTIONS", usual_count)
}

/// Builds the `functions` of each seed in a program of their own, and calls their `check{seed}()`.
/// Returns what each of those printed.
fn run(
    name: &str,
    (runtime, build): (Runtime, Build),
    prelude: &str,
    seeds: impl Iterator<Item = u64>,
    functions: impl Fn(u64) -> String,
) -> Vec<String> {
    let mut lines = Vec::new();
    for batch in seeds.collect::<Vec<_>>().chunks(200) {
        let checks: Vec<_> = batch
            .iter()
            .map(|seed| {
                format!("all_pass &= std::panic::catch_unwind(check{seed}).is_ok(); println!();\n")
            })
            .collect();
        let functions: String = batch.iter().map(|&seed| functions(seed)).collect();
        let source = format!(
            "{prelude}{functions}fn main() {{ let mut all_pass = true;\n{} assert!(all_pass) }}",
            checks.concat()
        );
        let printed = match runtime {
            Library => output_of(name, build, &source),
            Bundle => bundles::output_of(name, build, &source),
        };
        assert_eq!(printed.lines().count(), batch.len());
        lines.extend(printed.lines().map(str::to_owned));
    }
    lines
}

fn output_of(name: &str, build: Build, source: &str) -> String {
    let user = Crate::new(env!("CARGO_TARGET_TMPDIR"), name, "2024", "memo-dp", "");
    let mut cargo = user.cargo(source, "run");
    cargo.args(["--features", "memo-dp/parallel"]).env("RAYON_NUM_THREADS", "3");
    cargo.env("MEMO_DP_NOTES", "0");
    succeed(cargo.args((build == Release).then_some("--release")), "")
}

fn run_recurrences(name: &str, (runtime, build): (Runtime, Build), seeds: Range<u64>) {
    // A count in the body keeps its loop scalar.
    let random = |seed| Recurrence::random(seed, build == Debug || seed % 4 == 0);
    let mut recurrences: Vec<_> = seeds.clone().map(random).collect();
    // A few seeds are for repeating a failure.
    let must_cover = seeds.end - seeds.start >= OPTIMISED_FUNCTIONS;
    if must_cover {
        coverage::add_witnesses(&mut recurrences, seeds.end);
    }
    let seeds = recurrences.iter().map(|each| each.seed);
    let seen = run(name, (runtime, build), HARNESS, seeds, |seed| {
        source::functions(recurrences.iter().find(|each| each.seed == seed).unwrap())
    });
    let mut missed = coverage::missed(&recurrences, &seen);
    missed.retain(|schedule| runtime == Library || coverage::is_in_bundles(schedule));
    assert!(!must_cover || missed.is_empty(), "no function was seen to run on {missed:?}");
}

fn run_unranged(name: &str, (runtime, build): (Runtime, Build), seeds: Range<u64>) {
    let functions = |seed| source::functions(&Recurrence::random(seed, build == Debug).unranged());
    let lines = run(name, (runtime, build), HARNESS, seeds, functions);
    let moved = lines.iter().filter(|line| line.contains("moved")).count();
    assert!(runtime == Bundle || 5 * moved >= 4 * lines.len(), "only {moved} arrays have moved");
}

fn run_unqualified(runtime: Runtime) {
    let lines = run(
        "unqualified",
        (runtime, Release),
        problem::PRELUDE,
        seeds(runtime, 10),
        unqualified::functions,
    );
    let outcomes: Vec<_> = lines.iter().flat_map(|line| line.split_whitespace()).collect();
    let named = outcomes.iter().filter(|&&outcome| outcome == "named").count();
    assert!(4 * named >= 3 * outcomes.len(), "{named} of {} failed by name", outcomes.len());
}

/// Each test on each runtime.
macro_rules! tests {
    ($($(#[$attr:meta])* $name:ident: $test:expr;)*) => {
        mod library {
            use super::*;
            $(#[test] $(#[$attr])* fn $name() { _ = $test(Library); })*
        }
        mod bundled {
            use super::*;
            $(#[test] $(#[$attr])* fn $name() { _ = $test(Bundle); })*
        }
    };
}

tests! {
    bindings_are_followed: |on| run("bindings", (on, Debug), bindings::PRELUDE, seeds(on, 120), bindings::functions);
    marked_chains_equal_plain_ones: |on| run("markers", (on, Debug), markers::PRELUDE, seeds(on, 96), markers::functions);
    solutions_equal_their_enumerations: |on| run("solutions", (on, Debug), solutions::PRELUDE, seeds(on, 48), solutions::functions);
    recurrences_equal_their_oracles: |on| run_recurrences("recurrences", (on, Debug), seeds(on, 140));
    #[ignore = "it builds optimised code; `.ci/run` runs it"]
    optimised_recurrences_equal_their_oracles: |on| run_recurrences("optimised", (on, Release), seeds(on, OPTIMISED_FUNCTIONS));
    unranged_recurrences_equal_their_oracles: |on| run_unranged("unranged", (on, Debug), seeds(on, 42));
    #[ignore = "it builds optimised code; `.ci/run` runs it"]
    optimised_unranged_recurrences_equal_their_oracles: |on| run_unranged("unranged_optimised", (on, Release), seeds(on, 14));
    unreached_keys_are_left_out: |on| run("unreached", (on, Debug), problem::PRELUDE, seeds(on, 30), unreached::functions);
    #[ignore = "it builds optimised code; `.ci/run` runs it"]
    optimised_unreached_keys_are_left_out:
        |on| run("unreached_optimised", (on, Release), problem::PRELUDE, seeds(on, 15), unreached::functions);
    #[ignore = "it builds optimised code; `.ci/run` runs it"]
    optimised_costs_that_do_not_qualify_fail_by_name: run_unqualified;
}
