//! Coupled tables: the members of a group, or the values of a small `Finite` key, as the lanes of
//! one cell. Any schedule sweeps such cells, as it would those of a function that returns an array.
//!
//! Only the sweep sees cells. Top-down, each lane is a state of its own in the function's table, so
//! the fallback is what it is for any function.

pub(crate) mod count;
pub(crate) mod coupling;
pub(crate) mod lanes;
