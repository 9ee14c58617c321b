//! Our time over a baseline's, both measured in one run, with table set-up included.
//!
//! `cargo bench` runs every row; `cargo bench -- WORD` only those whose name holds `WORD`.
//! `MEMO_DP_LEVEL=1` holds sweeps to AVX2, and `0` to the default instructions.
#![allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, clippy::cast_possible_wrap)]
#![allow(clippy::many_single_char_names, clippy::similar_names)]
// Baselines need these to be as fast as they can be.
#![allow(clippy::inline_always, clippy::range_plus_one)]

mod baselines;
mod bottom_up;
mod by_value;
mod captured;
mod coupled;
mod cycles;
mod footprint;
mod grids;
mod harness;
mod inputs;
mod kept;
mod markers;
mod other_solutions;
mod others;
mod shapes;
mod small;
mod solutions;
mod spellings;
mod stack;
mod top_down;
mod unranged;

fn main() {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    if footprint::run_as_child(&filter) {
        return;
    }
    let highest =
        std::env::var("MEMO_DP_LEVEL").map_or(u8::MAX, |level| level.parse().expect("0, 1 or 2"));
    let level =
        ["default", "AVX2", "AVX-512"][usize::from(memo_dp::__private::limit_level(highest))];
    println!("Sweeps use {level} instructions.\n");
    let bench = harness::Bench::new(filter);
    top_down::run(&bench);
    unranged::run(&bench);
    kept::run(&bench);
    stack::run(&bench);
    others::run(&bench);
    bottom_up::run(&bench);
    grids::run(&bench);
    shapes::run(&bench);
    small::run(&bench);
    solutions::run(&bench);
    other_solutions::run(&bench);
    coupled::run(&bench);
    captured::run(&bench);
    cycles::run(&bench);
    markers::run(&bench);
    by_value::run(&bench);
    spellings::run(&bench);
    footprint::run(&bench);
}
