//! The runtime of bundles. `memo-dp bundle` copies the files that a program needs into one module, without their
//! comments, and merges their imports; `src/bundle/runtime/files.rs` lists them. So each name here is unique, and a
//! file names another's items only through `use crate::file::..`.
//!
//! It must build on Rust 1.75, in editions 2018 to 2024. So must the files that it shares with `core/`.
#![allow(unsafe_code, missing_docs, unreachable_pub, dead_code, unused_parens, unused_assignments, non_snake_case)]
// What these ask for costs bytes, or a later Rust.
#![allow(clippy::pedantic, clippy::type_complexity, clippy::missing_safety_doc, clippy::collapsible_if, clippy::manual_is_multiple_of)]
#![allow(clippy::too_many_arguments, clippy::option_map_unit_fn, clippy::reversed_empty_ranges, clippy::manual_clamp)]
#![allow(clippy::precedence, clippy::missing_const_for_thread_local)]

#[macro_use]
#[rustfmt::skip]
#[path = "../../../core/src/tuples.rs"]
mod tuples;
#[macro_use]
mod by_keys;

mod all_steps;
mod attempt;
mod bases;
mod best;
mod body_checks;
mod by_value;
mod calls;
mod chains;
mod chars;
mod checkpoints;
mod checks;
mod clear;
mod cross;
mod cycles;
mod diagonals;
mod discrete;
mod dot;
mod error;
mod failure;
mod filters;
mod finite;
mod finite_tuples;
mod frontier;
mod grid;
mod grid_order;
mod grounded;
mod group;
mod guard;
mod guarded;
mod guided_survey;
mod halving;
mod handle;
mod hash;
mod held;
mod hull;
mod identity;
mod in_order;
mod in_place;
mod keep;
mod keep_in;
mod knuth;
mod lanes;
mod large_main;
mod layer_bases;
mod layers;
mod learned;
mod leaving;
mod lent;
mod line;
mod monotone;
mod narrowing;
mod no_ranges;
mod order;
mod own_layer;
mod pages;
mod picking;
mod products;
mod ragged;
mod range_query;
mod ranked;
mod ranking;
mod reduction;
mod revisit;
mod scripted;
mod shape;
mod show;
mod skipping;
mod solution;
mod stack;
mod stencil;
mod steps;
mod strict;
mod sums;
mod survey;
mod sweep;
mod swept_survey;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod traced;
mod tracer;
mod trials;
mod untyped;
mod unwrapping;
mod vacancy;
mod vectors;
mod watch;
mod within;

// Shared with `core/`, which formats them.
#[rustfmt::skip]
#[path = "../../../core/src/trace/backtracking.rs"]
mod backtracking;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/best_first.rs"]
mod best_first;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/fixpoint.rs"]
mod fixpoint;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/graph.rs"]
mod graph;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/lists.rs"]
mod lists;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/rule.rs"]
mod rule;
#[rustfmt::skip]
#[path = "../../../core/src/cycles/settling.rs"]
mod settling;
#[rustfmt::skip]
#[path = "../../../core/src/grounding.rs"]
mod grounding;
#[rustfmt::skip]
#[path = "../../../core/src/markers/by_value/growing.rs"]
mod growing;
#[rustfmt::skip]
#[path = "../../../core/src/markers/by_value/value_tree.rs"]
mod value_tree;
#[rustfmt::skip]
#[path = "../../../core/src/script.rs"]
mod script;
#[rustfmt::skip]
#[path = "../../../core/src/trace/subject.rs"]
mod subject;
#[rustfmt::skip]
#[path = "../../../core/src/trace/judge.rs"]
mod judge;
#[rustfmt::skip]
#[path = "../../../core/src/trace/k_best.rs"]
mod k_best;
#[rustfmt::skip]
#[path = "../../../core/src/trace/ranked_by.rs"]
mod ranked_by;
#[rustfmt::skip]
#[path = "../../../core/src/trace/steps_by.rs"]
mod steps_by;
#[rustfmt::skip]
#[path = "../../../core/src/guards.rs"]
mod guards;
#[rustfmt::skip]
#[path = "../../../core/src/kept.rs"]
mod kept;
#[rustfmt::skip]
#[path = "../../../core/src/limits.rs"]
mod limits;
#[rustfmt::skip]
#[path = "../../../core/src/namesakes.rs"]
mod namesakes;
#[rustfmt::skip]
#[path = "../../../core/src/sweep/machine/preload.rs"]
mod preload;
#[rustfmt::skip]
#[path = "../../../core/src/recent.rs"]
mod recent;
#[rustfmt::skip]
#[path = "../../../core/src/recursion_checks.rs"]
mod recursion_checks;
#[rustfmt::skip]
#[path = "../../../core/src/shelves.rs"]
mod shelves;
#[rustfmt::skip]
#[path = "../../../core/src/stats.rs"]
mod stats;
#[rustfmt::skip]
#[path = "../../../core/src/markers/total_order.rs"]
mod total_order;
#[rustfmt::skip]
#[path = "../../../core/src/sweep/machine/unrolled.rs"]
mod unrolled;
