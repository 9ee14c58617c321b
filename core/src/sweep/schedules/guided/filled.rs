//! Every cell so far, for a schedule that goes on past those that it loses or leaves out.

use std::ops::Range;

use crate::shape::Shape;
use crate::sweep::recovery::Reader;
use crate::sweep::run::Run;

pub(super) struct Filled<V> {
    pub(super) values: Vec<V>,
    /// As far as the last cell that has no result.
    pub(super) is_lost: Vec<bool>,
}

/// The cells before some cell.
pub struct FilledCells<'a, S, V> {
    shape: &'a S,
    values: &'a [V],
    is_lost: &'a [bool],
}

impl<S: Shape, V: Clone> Reader<S::Key, V> for FilledCells<'_, S, V> {
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        let cell = self.shape.locate(key)?;
        self.values.get(cell).filter(|_| self.is_lost.get(cell) != Some(&true)).map(pick)
    }
}

impl<V: Clone> Filled<V> {
    /// With room for the cells that are wanted, and lie within the frontier's layers.
    pub(super) fn for_run<S: Shape>(run: &Run<'_, S, V>) -> Self {
        let (shape, frontier) = (run.worker.shape, run.worker.recovery.budget.frontier);
        let end = run.retainer(0).wanted.end.min(shape.layer_start(frontier.layers_of(shape)));
        Filled { values: run.padded(end), is_lost: Vec::new() }
    }

    /// Unless it is `MARKED`, no cell may be lost.
    #[inline(always)]
    pub(super) fn before<'a, S, const MARKED: bool>(
        &'a self,
        shape: &'a S,
        cell: usize,
    ) -> FilledCells<'a, S, V> {
        FilledCells {
            shape,
            values: &self.values[..cell],
            is_lost: if MARKED { &self.is_lost } else { &[] },
        }
    }

    /// Cells are lost in order.
    #[inline]
    pub(super) fn lose(&mut self, cells: Range<usize>) {
        if !cells.is_empty() {
            self.is_lost.resize(cells.start, false);
            self.is_lost.resize(cells.end, true);
        }
    }

    pub(super) fn offer_to<S: Shape>(self, run: &Run<'_, S, V>) {
        if self.is_lost.is_empty() && self.values.len() == run.worker.shape.cells() {
            return run.offer_all(self.values);
        }
        run.retainer(usize::MAX).offer_unmarked(0, &self.values, &self.is_lost);
    }
}
