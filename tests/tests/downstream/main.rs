//! Whole programs in crates of their own, which share the build of their dependencies.

mod advice;
mod endings;
mod lints;
mod notes;
mod panics;
mod vectorisation;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
