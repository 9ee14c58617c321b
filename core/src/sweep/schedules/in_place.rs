//! Calls in no known order: each key in turn, top-down, in the table itself.

use std::cell::Cell;

use crate::pace::Pace;
use crate::shape::Shape;
use crate::sweep::calls::Worker;
use crate::sweep::clues::Witness;
use crate::sweep::stint::{Outcome, Sweep};
use crate::table::Table;
use crate::table::recur::Aide;

/// Calls the watcher, whose own questions to the handle are no part of the sweep's budget.
struct Watching<'a> {
    pace: &'a Pace<'a>,
    spill_limit: &'a Cell<usize>,
}

impl<K, V> Aide<K, V> for Watching<'_> {
    fn before_miss(&self, _: &K) -> Option<V> {
        Aide::<K, V>::after_miss(self);
        None
    }

    fn after_miss(&self) {
        let limit = self.spill_limit.replace(usize::MAX);
        self.pace.spend(1);
        self.spill_limit.set(limit);
    }
}

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    /// One key may lead to any number of others. So it takes one stint, and calls the watcher as top-down does.
    pub fn in_place(&mut self) -> Outcome {
        let (&Worker { shape, table, body, state, .. }, cursor) = (self.worker, &mut *self.cursor);
        if !table.allocate_cells() {
            table.too_large();
        }
        if table.site().origin.unwinds {
            table.spill_limit.set(state.budget.stores.left());
        }
        table.store(shape.key_at(0), self.worker.placeholder());
        self.pace.allow_one_state();
        let watching = &Watching { pace: self.pace, spill_limit: &table.spill_limit };
        let aide = self.pace.is_watched().then_some(watching as &dyn Aide<_, _>);
        table.on_own_stack(|| {
            body.top_down().tied_to(table, aide, &mut |tied| {
                shape.each_key(&mut (cursor.next..cursor.end), |cell, key| {
                    if let Err(hint) = table.find(&key) {
                        let witness = Witness::<S>(&state.clues.left_at, S::copy(&key));
                        tied.miss(hint, None, key);
                        std::mem::forget(witness);
                    }
                    cursor.next = cell + 1;
                    true
                });
            });
        });
        table.spill_limit.set(usize::MAX);
        Outcome::Done
    }
}
