//! What an expansion tells each schedule.

use crate::markers::monotone::winners::KeptWinners;
use crate::sweep::buffer::Split;
use crate::sweep::machine::constants::{Count, Flag};

pub struct WindowPlan<const BACK: usize> {
    pub cells_back: Count<BACK>,
}

pub struct LayerPlan<
    const BACK: usize,
    const OWN: bool,
    const UNWINDS: bool,
    const STRAYS: bool,
    const SHIFTS: bool,
> {
    pub layers_back: Count<BACK>,
    pub reads_own_layer: Flag<OWN>,
    /// Such a call cannot return from the body.
    pub calls_in_closures: Flag<UNWINDS>,
    /// If so, there are two more loops, which are slow to compile.
    pub may_leave_ranges: Flag<STRAYS>,
    /// Whether just one call goes to an earlier place, by an amount that only the data tell.
    pub has_one_shift: Flag<SHIFTS>,
}

pub struct CrossPlan<const OWN: bool> {
    /// Whether a cell reads those that differ from it only in the third key.
    pub reads_own_point: Flag<OWN>,
}

#[derive(Clone, Copy)]
pub struct RowPlan<const BACK: usize, const OWN: bool> {
    pub rows_back: Count<BACK>,
    pub reads_own_row: Flag<OWN>,
    /// Whether a call goes to a later column.
    pub reads_ahead: bool,
}

#[derive(Clone)]
pub struct WavefrontPlan<V, const DEPTH: usize> {
    pub fronts_back: Count<DEPTH>,
    pub rows_back: usize,
    pub columns_back: usize,
    /// `Some` if fronts hold an array for each field of their cells.
    pub split: Option<Split<V>>,
}

impl<V: Clone, const DEPTH: usize> Copy for WavefrontPlan<V, DEPTH> {}

pub struct HalvingPlan<const BACK: usize, const MARKERS: usize> {
    pub layers_back: Count<BACK>,
    pub markers: Count<MARKERS>,
}

/// For the schedules of `monotone!` that hold every cell.
pub struct MonotonePlan<'a, const DOWN: bool, const MARKERS: usize> {
    /// Of the innermost key.
    pub descends: Flag<DOWN>,
    pub markers: Count<MARKERS>,
    /// Where they go, if solutions are traced.
    pub winners: Option<&'a KeptWinners>,
}
