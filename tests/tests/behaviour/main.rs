//! What annotated functions do. The plain recursion is the oracle, and runs of the body are counted.
#![forbid(unsafe_code)]
// These recursions are written as users write them, odd corners included.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
#![allow(clippy::cast_precision_loss, clippy::float_cmp, clippy::many_single_char_names)]
#![allow(clippy::items_after_statements, clippy::trivially_copy_pass_by_ref, unreachable_pub)]

mod adopting;
mod bases;
mod bindings;
mod bottom_up;
mod by_value;
mod calls;
mod capture;
mod cells;
mod chains;
mod checkpoints;
mod checks;
mod coupled;
mod cycles;
mod directions;
mod drops;
mod failures;
mod fallback;
mod frontier;
mod generics;
mod groups;
mod guards;
mod handles;
mod kept;
mod keys;
mod learned;
mod memory;
mod monotone;
mod namesakes;
mod nested;
mod parallel;
mod parameters;
mod picked;
mod pointers;
mod range_query;
mod ranges;
mod ranked;
mod reentry;
mod shallow;
mod split_fronts;
mod stack;
mod statics;
mod steps;
mod stints;
mod triangles;
mod unreached;
mod watching;

/// The 60th Fibonacci number, which no plain recursion reaches in time.
const FIB_60: u64 = 1_548_008_755_920;

/// What the text of a cycle ends with.
const ADVICE: &str = "; if it is meant to loop, add `fixpoint = START` or `on_cycle = RESULT`";

/// Few cases and a fixed seed, so that a failure repeats.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
