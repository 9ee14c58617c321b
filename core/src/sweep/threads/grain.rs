//! How much work is worth sharing between threads.

use std::time::Duration;

use crate::switches::switches;

#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// Smaller tables and shorter layers stay on one thread.
    pub(super) fewest_cells: usize,
    pub(super) shortest_layer: usize,
    /// The same for a row that is filled by halving.
    pub(super) shortest_halved: usize,
    /// A layer is shared if the one before took this long; waking a thread costs about a third of it.
    /// Cells cannot be counted instead, as one may take a nanosecond or a millisecond.
    pub(super) worth_sharing: Duration,
    /// A strip is wide enough to dwarf the cost of starting a front, and narrow enough to stay in cache.
    pub(super) narrowest_strip: usize,
    pub(super) widest_strip: usize,
    pub(super) fronts_per_tile: usize,
}

const USUAL: Grain = Grain {
    fewest_cells: 1 << 14,
    shortest_layer: 64,
    shortest_halved: 4096,
    worth_sharing: Duration::from_micros(100),
    narrowest_strip: 512,
    widest_strip: 2048,
    fronts_per_tile: 512,
};

const FINEST: Grain = Grain {
    fewest_cells: 0,
    shortest_layer: 2,
    shortest_halved: 2,
    worth_sharing: Duration::ZERO,
    narrowest_strip: 2,
    widest_strip: 5,
    fronts_per_tile: 3,
};

impl Grain {
    pub(super) fn current() -> Self {
        if switches().shares_eagerly { FINEST } else { USUAL }
    }
}
