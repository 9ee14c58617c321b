//! Calls in no known order: each key in turn, top-down, in the table itself.

use crate::shape::Shape;
use crate::sweep::recovery::Witness;
use crate::sweep::retention::Retention;
use crate::sweep::run::{Run, Sweep};
use crate::table::Table;

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    /// On a kept table it also fills what another schedule has left out.
    pub fn in_place(&self) {
        self.run.key_by_key();
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    fn key_by_key(&self) {
        let (table, recovery) = (self.table, &self.worker.recovery);
        let (shape, budget, end) = (&table.shape, recovery.budget, self.retainer(0).wanted.end);
        // For one answer it saves nothing but stack, so it waits until top-down has run out of that.
        if budget.is_limited && !matches!(self.retention, Retention::Kept(_))
            || table.filled() == shape.cells()
        {
            return;
        }
        if !table.allocate_cells() {
            table.too_large();
        }
        if table.site().origin.unwinds {
            table.spill_limit.set(budget.stores.0.get());
        }
        table.store(shape.key_at(0), self.worker.first_value);
        let aide = self.worker.pace.as_aide();
        recovery.body.top_down().tied_to(table, aide, &mut |tied| {
            for layer in 0..shape.layer_count() {
                let start = shape.layer_start(layer);
                shape.visit(layer, 0..end.saturating_sub(start), |at, key| {
                    if !table.is_done(start + at) {
                        let witness = Witness::<S>(budget, S::copy(&key));
                        tied.miss(0, None, key);
                        std::mem::forget(witness);
                    }
                    true
                });
            }
        });
        table.spill_limit.set(usize::MAX);
    }
}
