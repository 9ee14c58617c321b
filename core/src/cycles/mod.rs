//! `fixpoint` and `on_cycle`: top-down solves of recurrences that loop.
//!
//! A state is *open* from the time that it is found to be on a cycle until its strongly connected component has
//! settled. Meanwhile its table has it as running, and its value so far lies with the solve. So a failure forgets it,
//! and nothing else can read it.
//!
//! Bundles hold the files from `best_first` to `settling` too, which keep to the rules in `dpmacro/cli/runtime/lib.rs`.
#![allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]

mod best_first;
pub(crate) mod fixpoint;
pub(crate) mod graph;
mod lists;
pub(crate) mod rule;
mod settling;

pub(crate) mod alone;
mod blind;
pub(crate) mod in_group;
mod index;
pub(crate) mod open;
mod solver;
