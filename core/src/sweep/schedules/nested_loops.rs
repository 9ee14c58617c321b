//! Calls reach back any distance: holds every cell. They are filled in the order of their
//! numbers, so one comparison tells whether a cell is finished.

use std::ops::Range;

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, Reader, Worker};
use crate::sweep::stint::{Outcome, Sweep};

/// Every cell before some cell.
pub struct EarlierCells<'a, S, V> {
    shape: &'a S,
    finished: &'a [V],
}

impl<S: Shape, V: Clone> Reader<S::Key, V> for EarlierCells<'_, S, V> {
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        self.finished.get(self.shape.locate(key)?).map(pick)
    }
}

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    pub fn nested_loops(
        &mut self,
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        if self.is_dear_to_pad() { Outcome::Declined } else { self.padded_nested_loops(body) }
    }

    /// For a body whose top-down copy is far slower, whatever the padding costs.
    #[inline(always)]
    pub fn padded_nested_loops(
        &mut self,
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        let Some(mut cells) = self.begin_holding_all() else { return Outcome::Done };
        cells.start = cells.start.max(1);
        let is_done = self.worker.alternate(
            &mut cells,
            &body,
            &mut self.cursor.ring.single.values,
            #[inline(always)]
            |pass, shape, body, values, cells| {
                shape.each_key(
                    cells,
                    #[inline(always)]
                    |cell, key| {
                        let reader = EarlierCells { shape, finished: &values[..cell] };
                        let Some(value) = pass.result_of(body, reader, key) else { return false };
                        values[cell] = value;
                        true
                    },
                );
            },
        );
        self.end_holding_all(cells.start, is_done)
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Fills `part`, the cells from `first` on, which read only the `finished` ones. Returns whether
    /// none was poisoned.
    pub(in crate::sweep) fn fill_independent(
        &self,
        finished: &[V],
        first: usize,
        part: &mut [V],
        body: &impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) -> bool {
        self.alternate(
            &mut (first.max(1)..first + part.len()),
            body,
            part,
            #[inline(always)]
            move |pass, shape, body, part, cells: &mut Range<usize>| {
                shape.each_key(
                    cells,
                    #[inline(always)]
                    |cell, key| {
                        let reader = EarlierCells { shape, finished };
                        let Some(value) = pass.result_of(body, reader, key) else { return false };
                        part[cell - first] = value;
                        true
                    },
                );
            },
        )
    }
}
