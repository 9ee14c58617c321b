//! Calls reach back any distance: keeps every cell. They are filled in the order of their
//! numbers, so one comparison tells whether a cell is finished.

use super::unplanned::{hastily, unplanned};
use super::{Sweep, TopDown};
use crate::caller::Caller;
use crate::shape::Shape;
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

pub struct Whole<'a, S: Shape, V, const HASTY: bool> {
    pub(super) shape: &'a S,
    pub(super) finished: &'a [V],
    pub(super) top_down: TopDown<'a, S, V>,
}

impl<S: Shape, V: Clone, const HASTY: bool> Whole<'_, S, V, HASTY> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: S::Key) -> V {
        match self.shape.locate(&key) {
            Some(cell) if cell < self.finished.len() => self.finished[cell].clone(),
            _ => unplanned::<HASTY, _, _>(self.top_down, key),
        }
    }
}

// Passed by value, so that a closure in the body reaches the cells through one pointer fewer.
impl<S: Shape, V, const HASTY: bool> Copy for Whole<'_, S, V, HASTY> {}

impl<S: Shape, V, const HASTY: bool> Clone for Whole<'_, S, V, HASTY> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub fn whole<G>(&self, body: G)
    where
        G: Fn(Whole<'_, S, V, true>, Caller<'_>, S::Key) -> V,
    {
        let (top_down, mut values, mut finished) = (self.top_down, self.all_cells(), 1);
        let run = || {
            self.level.run(
                &self.table.shape,
                &body,
                &mut values,
                #[inline(always)]
                |shape, body, values| {
                    for layer in 0..shape.layer_count() {
                        let start = shape.layer_start(layer);
                        shape.visit(
                            layer,
                            usize::from(start == 0)..usize::MAX,
                            #[inline(always)]
                            |at, key| {
                                finished = start + at;
                                let reader =
                                    Whole { shape, finished: &values[..start + at], top_down };
                                values[start + at] = body(reader, None, key);
                            },
                        );
                    }
                },
            );
        };
        if hastily(run) {
            return self.publish(0, &values, true);
        }
        // The order does not serve every call, so the table takes over where this stopped.
        values.drain(..finished).enumerate().for_each(|(cell, value)| self.store(cell, &value));
        drop(values);
        self.in_place();
    }

    /// Room for every cell, with the first in place.
    pub(super) fn all_cells(&self) -> Vec<V> {
        let mut values = Vec::new();
        self.pad(&mut values, self.table.shape.cells(), &self.first_value());
        values
    }
}
