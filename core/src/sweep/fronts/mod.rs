//! *Fronts*: cells of a plane that do not read each other. Stencils and tiles are made of them.
//!
//! With `x` and `y` the ranks of the two keys, front `t` holds the cells where `x + SKEW * y = t`,
//! indexed by `y`: rows if `SKEW` is 0, anti-diagonals if it is 1.

pub(super) mod buffers;
pub(super) mod cells;
pub(crate) mod fill;
