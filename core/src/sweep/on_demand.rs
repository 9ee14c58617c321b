//! What becomes of a key that the schedule's reader does not hold: its body is run on the spot, within the budget.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::calls::{Pass, Poisoned, State, Worker, leave_cell};
use super::clues::Witness;
use crate::shape::Shape;
use crate::stack::{grow, has_entered, is_low};
use crate::table::Table;

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// `None` poisons the cell that asked. If it `is_nested`, that was itself run on demand.
    #[cold]
    #[inline(never)]
    pub(super) fn on_demand(&self, key: S::Key, is_nested: bool) -> Option<V> {
        let (table, State { budget, clues, frontier, .. }) = (self.table, self.state);
        if !budget.is_limited {
            return Some(self.body.top_down().solve(table, None, key));
        }
        clues.has_crossed.set(clues.has_crossed.get() || !frontier.holds::<S>(&key));
        if S::IS_REVERSIBLE && self.shape.locate(&key).is_some() {
            clues.has_read_ahead.set(true);
        }
        let reads = budget.reads.get() + 1;
        budget.reads.set(reads);
        if let Some(value) = budget.has_stored.get().then(|| table.stored(&key)).flatten() {
            return Some(value);
        }
        if is_nested && !has_entered() {
            return table.on_own_stack(|| self.on_demand(key, true));
        } else if is_nested && is_low() {
            return grow(table.site(), None, || self.on_demand(key, true));
        }
        let is_refused = table.is_strict && table.written_shape().locate(&key).is_none();
        let witness = Witness::<S>(&clues.missed, S::copy(&key));
        if is_refused || is_nested && !budget.fuel.take_one() {
            return None;
        }
        let mut pass = self.slow();
        pass.is_nested = true;
        let value = pass.result_alone(S::copy(&key))?;
        std::mem::forget(witness);
        // A quick base case is cheaper to run again than to store, unless it is read over and over.
        let is_base = budget.reads.get() == reads;
        if is_base && is_nested {
            budget.fuel.refund_one();
        }
        let is_free = is_base && table.keeps_bases;
        if is_free || !is_base || reads / 4 > table.shape.cells() {
            if is_free || budget.stores.take_one() {
                budget.has_stored.set(true);
                table.store(key, &value);
            } else {
                budget.fuel.forfeit();
            }
        }
        Some(value)
    }

    /// For a body that cannot be left by returning. Where it cannot unwind either, it needs the
    /// true result, whatever that costs.
    #[cold]
    #[inline(never)]
    pub(super) fn insist(&self, key: S::Key) -> V {
        if self.table.site().origin.unwinds {
            leave_cell();
        }
        let value = self.body.top_down().solve(self.table, None, key);
        if self.table.spilled() > self.state.budget.stores.left() {
            self.state.budget.unwindings.forfeit();
        }
        value
    }

    /// Runs `work` until it ends or a poisoned cell unwinds it.
    #[inline(always)]
    pub(super) fn until_poisoned(&self, work: impl FnOnce()) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(work)) {
            if !payload.is::<Poisoned>() {
                resume_unwind(payload);
            }
            self.state.budget.unwindings.take_one();
        }
    }

    /// Whether a schedule that has poisoned a cell may go on without it.
    pub(super) fn may_go_on(&self) -> bool {
        self.state.clues.note_poison(S::copy);
        self.state.budget.fuel.forfeit();
        self.state.budget.unwindings.left() > 0
    }

    /// The first cell that has a result, with that. Only `monotone!` passes any over, and its schedules
    /// use that result for nothing but a placeholder.
    #[inline(always)]
    pub(super) fn first_result(&self) -> Option<(usize, V)> {
        if self.table.row_reach.is_some() {
            return self.first_guided_result();
        }
        Some((0, self.slow().result_alone(self.shape.key_at(0))?))
    }

    #[inline(never)]
    fn first_guided_result(&self) -> Option<(usize, V)> {
        let result_in = |cell| {
            let mut value = None;
            self.until_poisoned(|| value = self.slow().result_alone(self.shape.key_at(cell)));
            Some((cell, value?))
        };
        result_in(0).or_else(|| {
            let rest = self.after_voids().max(1)..self.shape.cells();
            rest.take_while(|_| self.state.budget.unwindings.left() > 0).find_map(result_in)
        })
    }

    /// Passes over the first cells whose ranges are empty. Until there is a placeholder, each would cost an unwinding.
    #[cold]
    fn after_voids(&self) -> usize {
        let (shape, State { budget, clues, frontier, .. }) = (self.shape, self.state);
        let is_void = |cell| {
            let (mut pass, key): (Pass<'_, S, V>, _) = (self.slow(), shape.key_at(cell));
            pass.is_slow = false;
            if frontier.holds::<S>(&key) {
                self.until_poisoned(|| drop(pass.result_alone(key)));
                budget.unwindings.refund_one();
            }
            clues.is_void.take()
        };
        let (mut low, mut high) = (0, usize::from(clues.is_void.take()));
        while high > 0 && high < shape.cells() && is_void(high) {
            (low, high) = (high, shape.cells().min(high.saturating_mul(2)));
        }
        while low + 1 < high {
            let middle = low + (high - low) / 2;
            *if is_void(middle) { &mut low } else { &mut high } = middle;
        }
        high
    }
}
