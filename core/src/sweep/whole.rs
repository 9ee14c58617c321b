//! Calls reach back any distance: keeps every cell. They are filled in the order of their
//! numbers, so one comparison tells whether a cell is finished.

use super::{Sweep, TopDown, unplanned};
use crate::caller::Caller;
use crate::shape::Shape;

pub struct Whole<'a, S: Shape, V> {
    pub(super) shape: &'a S,
    pub(super) finished: &'a [V],
    pub(super) top_down: TopDown<'a, S, V>,
}

impl<S: Shape, V: Clone> Whole<'_, S, V> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: S::Key) -> V {
        match self.shape.locate(&key).and_then(|cell| self.finished.get(cell)) {
            Some(value) => value.clone(),
            None => unplanned(self.top_down, key),
        }
    }
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    pub fn whole<G>(&self, body: G)
    where
        G: Fn(&Whole<'_, S, V>, Caller<'_>, S::Key) -> V,
    {
        let top_down = self.top_down;
        self.with_all_cells(|values| {
            self.level.run(
                &self.table.shape,
                &body,
                values,
                #[inline(always)]
                move |shape, body, values| {
                    for layer in 0..shape.layer_count() {
                        let start = shape.layer_start(layer);
                        shape.visit(
                            layer,
                            usize::from(start == 0)..usize::MAX,
                            #[inline(always)]
                            |at, key| {
                                let reader = Whole { shape, finished: &values[..start + at], top_down };
                                values[start + at] = body(&reader, None, key);
                            },
                        );
                    }
                },
            );
        });
    }

    /// Has `fill` compute every cell but the first.
    pub(super) fn with_all_cells(&self, fill: impl FnOnce(&mut [V])) {
        let mut values = Vec::new();
        self.pad(&mut values, self.table.shape.cells(), &self.first_value());
        fill(&mut values);
        self.publish(0, &values, true);
    }
}
