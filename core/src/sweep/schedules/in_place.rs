//! Calls in no known order: each key in turn, top-down, in the table itself.

use crate::frames::Caller;
use crate::shape::Shape;
#[cfg(not(bundled))]
use crate::sweep::recovery::Witness;
use crate::sweep::retention::Retention;
use crate::sweep::run::Sweep;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Miss, Recur, TiedBody};

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub fn in_place(&self) {
        let (table, budget) = (self.run.table, self.run.worker.recovery.budget);
        // For one answer it saves nothing but stack, so it waits until top-down has run out of that.
        if budget.is_limited && !matches!(self.run.retention, Retention::Everything) {
            return;
        }
        if table.cells.cell_count() < table.shape.cells() {
            table.too_large();
        }
        if table.site().origin.unwinds {
            table.spill_limit.set(budget.stores.0.get());
        }
        let (tied, retainer) = (TiedBody::new(table, &self.copies.top_down), self.run.retainer(0));
        table.store(table.shape.key_at(0), self.run.worker.first_value);
        for layer in 0..table.shape.layer_count() {
            let start = table.shape.layer_start(layer);
            table.shape.visit(layer, 0..retainer.wanted.end.saturating_sub(start), |at, key| {
                if table.cells.done().read(start + at).is_none() {
                    #[cfg(not(bundled))]
                    let witness = Witness::<S>(budget, S::copy(&key));
                    tied.miss(start + at, None, key);
                    #[cfg(not(bundled))]
                    std::mem::forget(witness);
                }
                true
            });
        }
        table.spill_limit.set(usize::MAX);
    }
}
