//! Calls reach back any distance: holds every cell. They are filled in the order of their
//! numbers, so one comparison tells whether a cell is finished.

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::reader::{Calls, Hasty, Reader};
use crate::sweep::run::{Sweep, Worker};
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

/// Every cell before some cell.
pub struct EarlierCells<'a, S, V> {
    shape: &'a S,
    finished: &'a [V],
}

impl<S: Shape, V: Clone> Reader for EarlierCells<'_, S, V> {
    type Key = S::Key;
    type Value = V;

    #[inline(always)]
    fn held(&self, key: &S::Key) -> Option<&V> {
        self.finished.get(self.shape.locate(key)?)
    }
}

// Passed by value, so that a closure in the body reaches the cells through one pointer fewer.
impl<S, V> Copy for EarlierCells<'_, S, V> {}

impl<S, V> Clone for EarlierCells<'_, S, V> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Every cell of the table, of which the first `finished` are.
struct Filling<V> {
    values: Vec<V>,
    finished: usize,
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub fn nested_loops(
        &self,
        body: impl Fn(Hasty<'_, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V,
    ) {
        let Worker { shape, level, recovery, top_down } = self.worker;
        let retainer = self.retainer(usize::MAX);
        let hasty = |Filling { values, finished }: &mut Filling<V>| {
            level.run(
                shape,
                &body,
                values,
                #[inline(always)]
                |shape, body, values| {
                    for layer in 0..shape.layer_count() {
                        let start = shape.layer_start(layer);
                        shape.visit(
                            layer,
                            usize::from(start == 0)..usize::MAX,
                            #[inline(always)]
                            |at, key| {
                                *finished = start + at;
                                let reader =
                                    EarlierCells { shape, finished: &values[..start + at] };
                                values[start + at] = body(Calls { reader, top_down }, None, key);
                            },
                        );
                    }
                },
            );
            retainer.offer(0, values);
        };
        // The table takes over where the loops stopped.
        let careful = |Filling { values, finished }: &mut Filling<V>| {
            for (cell, value) in std::mem::take(values).into_iter().take(*finished).enumerate() {
                retainer.store(cell, &value);
            }
            self.in_place();
        };
        recovery.fill_block(&mut Filling { values: self.all_cells(), finished: 1 }, hasty, careful);
    }

    /// Room for every cell, with the first in place.
    pub(crate) fn all_cells(&self) -> Vec<V> {
        let mut values = Vec::new();
        self.pad(&mut values, self.table.shape.cells(), &self.first_value());
        values
    }
}

/// A layer whose cells do not read each other, and every cell before it.
pub(crate) struct IndependentLayer<'a, V> {
    pub(crate) layer: usize,
    pub(crate) finished: &'a [V],
}

impl<V: Clone> IndependentLayer<'_, V> {
    /// Fills `part`, the layer's cells from `offset` on.
    pub(crate) fn fill_part<S: Shape, const HASTY: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        body: &impl Fn(Calls<'_, EarlierCells<'_, S, V>, HASTY>, Caller<'_>, S::Key) -> V,
        offset: usize,
        part: &mut [V],
    ) {
        let (layer, finished, top_down) = (self.layer, self.finished, worker.top_down);
        worker.level.run(
            worker.shape,
            body,
            part,
            #[inline(always)]
            move |shape, body, part| {
                let calls = Calls { reader: EarlierCells { shape, finished }, top_down };
                shape.visit(
                    layer,
                    offset.max(finished.is_empty().into())..offset + part.len(),
                    #[inline(always)]
                    |at, key| part[at - offset] = body(calls, None, key),
                );
            },
        );
    }
}
