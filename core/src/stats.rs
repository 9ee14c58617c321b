//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::fmt;

/// How much work and memory a table has taken so far; a handle's `stats()` returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The states evaluated, the spilled ones among them. A state that is recomputed counts once.
    pub states: usize,
    /// The states whose keys lay outside the ranges and went to a hash table.
    pub spilled: usize,
    /// The table's own allocations. Pages of an array that were never touched count here, though
    /// they are not resident; memory that keys and values point to does not.
    pub bytes: usize,
    /// The number of keys in the ranges; `None` without ranges, or if it does not fit.
    pub cells: Option<usize>,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} states, {} spilled, {} bytes", self.states, self.spilled, self.bytes)
    }
}
