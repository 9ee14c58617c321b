//! Calls reach back any distance: holds every cell. They are filled in the order of their
//! numbers, so one comparison tells whether a cell is finished.

use std::ops::Range;

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::recovery::{Calls, Reader};
use crate::sweep::run::Sweep;
use crate::sweep::run::Worker;

/// Every cell before some cell.
pub struct EarlierCells<'a, S, V> {
    pub(super) shape: &'a S,
    pub(super) finished: &'a [V],
}

impl<S: Shape, V: Clone> Reader<S::Key, V> for EarlierCells<'_, S, V> {
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        self.finished.get(self.shape.locate(key)?).map(pick)
    }
}

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    pub fn nested_loops(
        &self,
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) {
        if self.run.is_dear_to_pad() {
            return;
        }
        let mut values = self.run.padded(self.run.retainer(0).wanted.end);
        let is_filled = self.run.worker.in_turns(
            1..values.len(),
            &body,
            &mut values,
            #[inline(always)]
            |pass, shape, body, values, cells| {
                each_cell_of(
                    shape,
                    cells,
                    #[inline(always)]
                    |cell, key| {
                        let reader = EarlierCells { shape, finished: &values[..cell] };
                        values[cell] = pass.result_of(body, reader, key)?;
                        Some(())
                    },
                );
            },
        );
        if is_filled {
            self.run.offer_all(values);
        }
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Fills `part`, the cells from `first` on, which read only the `finished` ones. Returns whether
    /// none was lost.
    pub(crate) fn fill_independent(
        &self,
        finished: &[V],
        first: usize,
        part: &mut [V],
        body: &impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) -> bool {
        self.in_turns(
            first.max(1)..first + part.len(),
            body,
            part,
            #[inline(always)]
            move |pass, shape, body, part, cells| {
                each_cell_of(
                    shape,
                    cells,
                    #[inline(always)]
                    |cell, key| {
                        part[cell - first] =
                            pass.result_of(body, EarlierCells { shape, finished }, key)?;
                        Some(())
                    },
                );
            },
        )
    }
}

/// Moves the start of `cells` past each one that `fill` fills, until one is lost.
#[inline(always)]
fn each_cell_of<S: Shape>(
    shape: &S,
    cells: &mut Range<usize>,
    mut fill: impl FnMut(usize, S::Key) -> Option<()>,
) {
    let mut layer = shape.layer_of(cells.start);
    while cells.start < cells.end {
        let start = shape.layer_start(layer);
        let goes_on = shape.visit(
            layer,
            cells.start - start..cells.end - start,
            #[inline(always)]
            |at, key| {
                let is_filled = fill(start + at, key).is_some();
                cells.start = start + at + usize::from(is_filled);
                is_filled
            },
        );
        if !goes_on {
            return;
        }
        layer += 1;
    }
}
