//! How the fronts of a strip lie in memory: as cells, or as [planes](super::planes).

use std::ops::Range;

pub(crate) enum Layout<V> {
    Cells,
    /// Only the loop knows the cells' fields, so it asks for planes before it fills anything.
    Wanted(Planes<V>),
    Planes(Planes<V>),
}

/// How code that knows nothing of the fields reaches the cells of a front that is in planes.
pub(crate) struct Planes<V> {
    /// Appends the cells at some places.
    pub(super) gather: fn(&[V], Range<usize>, &mut Vec<V>),
    /// Puts cells at the places from one on.
    pub(super) scatter: fn(&mut [V], usize, &[V]),
}
