//! What the table keeps of a sweep's results.

use std::ops::Range;

use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;

/// The plan's choice.
#[derive(Clone, Copy)]
pub enum Retention {
    /// What the outermost call needs: the table ends with it.
    Answer,
    /// Every result: the table serves later calls.
    Everything,
}

/// Takes what it wants of the results that a schedule offers.
pub(super) struct Retainer<'a, S: Shape, V> {
    table: &'a ArrayTable<S, V>,
    pub(super) wanted: Range<usize>,
}

impl<'a, S: Shape, V: Clone> Retainer<'a, S, V> {
    /// An outermost call outside the ranges has no `root` cell, but is likely to read the `last_layers`.
    pub(super) fn new(
        table: &'a ArrayTable<S, V>,
        retention: Retention,
        root: Option<usize>,
        last_layers: usize,
    ) -> Self {
        let shape = &table.shape;
        let wanted = match (retention, root) {
            (Retention::Everything, _) => 0..shape.cells(),
            (Retention::Answer, Some(root)) => root..root + 1,
            (Retention::Answer, None) => {
                shape.layer_start(shape.layer_count().saturating_sub(last_layers))..shape.cells()
            }
        };
        Retainer { table, wanted }
    }

    /// Offers the results of the cells from `start` on.
    #[inline]
    pub(super) fn offer(&self, start: usize, values: &[V]) {
        let first = self.wanted.start.max(start);
        if first < self.wanted.end.min(start + values.len()) {
            let values = values[first - start..].iter().take(self.wanted.end - first);
            values.zip(first..).for_each(|(value, cell)| self.store(cell, value));
        }
    }

    /// Puts a result in the table, unless it has one.
    #[inline]
    pub(super) fn store(&self, cell: usize, value: &V) {
        match self.table.cells.claim(cell) {
            Some(claim) => claim.fill(value.clone()),
            None => self.store_by_key(cell, value),
        }
    }

    #[cold]
    fn store_by_key(&self, cell: usize, value: &V) {
        let key = self.table.shape.key_at(cell);
        if let Err(hint) = self.table.find(&key) {
            self.table.compute(hint, None, key, |_, _| value.clone());
        }
    }
}
