//! What is kept of a sweep's results.

use std::cell::Cell;
use std::ops::Range;

use crate::shape::Shape;
use crate::table::array::ArrayTable;

#[derive(Clone, Copy)]
pub(super) enum Retention {
    /// The result of this cell, where the sweep ends.
    Answer(usize),
    /// For a key outside the ranges: the layers that the schedule holds at its end.
    LastLayers,
    /// Every result: the table serves later calls.
    Everything,
}

/// Takes what it wants of the results that a schedule offers.
pub(super) struct Retainer<'a, S: Shape, V> {
    table: &'a ArrayTable<S, V>,
    /// Where a result goes if not into the table.
    answer: Option<&'a Cell<Option<V>>>,
    pub(super) wanted: Range<usize>,
}

impl<'a, S: Shape, V: Clone> Retainer<'a, S, V> {
    #[inline]
    pub(super) fn new(
        table: &'a ArrayTable<S, V>,
        retention: Retention,
        answer: &'a Cell<Option<V>>,
        last_layers: usize,
    ) -> Self {
        let shape = &table.shape;
        let first = match retention {
            Retention::Answer(root) => {
                return Retainer { table, answer: Some(answer), wanted: root..root + 1 };
            }
            Retention::LastLayers => {
                shape.layer_start(shape.layer_count().saturating_sub(last_layers))
            }
            Retention::Everything => 0,
        };
        Retainer { table, answer: None, wanted: first..shape.cells() }
    }

    /// Offers the results of the cells from `start` on.
    #[inline]
    pub(super) fn offer(&self, start: usize, values: &[V]) {
        for cell in self.wanted.start.max(start)..self.wanted.end.min(start + values.len()) {
            self.keep_cell(cell, &values[cell - start]);
        }
    }

    #[inline]
    pub(super) fn keep_cell(&self, cell: usize, value: &V) {
        if let Some(answer) = self.answer {
            answer.set(Some(value.clone()));
        } else if let Some(claim) = self.table.cells.claim(cell) {
            claim.fill(value.clone());
        } else {
            self.table.store(self.table.shape.key_at(cell), value);
        }
    }
}
