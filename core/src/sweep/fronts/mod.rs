//! *Fronts*: the rows or the anti-diagonals of a plane, which a stencil fills one by one.
//!
//! With `x` and `y` the ranks of the two keys, row `t` holds the cells where `x = t`, and
//! anti-diagonal `t` those where `x + y = t`. Both are indexed by `y`.

pub(super) mod block;
pub(super) mod buffers;
pub(crate) mod fill;
mod layout;
pub(crate) mod neighbours;
pub(super) mod planes;
pub(super) mod strips;
