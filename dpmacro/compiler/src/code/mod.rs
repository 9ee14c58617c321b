//! Stage 4: a plan as tokens. They are wiring only: each expansion names a table, and hands the
//! user's body to it as a closure, which needs no copy of the function's generics or of `Self`.
//!
//! [`items`] is the attribute's back end, and [`captured`] that of `capture!`. The rest writes
//! expressions and statements, for both. [`bundle`] writes the wiring of a bundle in place of the library's.

mod bases;
mod body;
mod bundle;
pub(crate) mod captured;
mod cautions;
mod cells;
mod chains;
mod closures;
mod coupled;
mod cycles;
mod handles;
pub(crate) mod items;
mod keeping;
mod keys;
mod links;
mod lints;
mod markers;
mod narrowing;
mod preloads;
mod rewrite;
mod schedule;
mod solve;
mod stand_in;
mod table;
mod terms;
mod value_filters;
pub(crate) mod writer;
