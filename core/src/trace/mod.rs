//! Finds a solution in a finished table, by running the body again on the states of that solution.

mod all_steps;
mod dot;
mod solution;

use std::iter::from_fn;

use crate::frames::Describe;
use crate::handle::{Handle, Memo, Packed};
use crate::stack::enter;
use crate::table::Table;
use crate::tracer::{Candidate, Replay, Tracer};

/// Gives a missing `steps` option a clearer error than a missing method.
#[diagnostic::on_unimplemented(
    message = "this handle has no steps",
    label = "add `steps = LabelType` to the attribute, and mark each candidate with `step!`"
)]
pub trait HasSteps {}

impl<Params, S> HasSteps for Handle<Params, S, true> {}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The labels of one optimal solution, lazily, each before those of its children.
    pub fn steps(&self) -> impl Iterator<Item = S::Step> + '_
    where
        Self: HasSteps,
    {
        let mut pending = None;
        from_fn(move || {
            let pending = pending.get_or_insert_with(|| vec![self.root_cell()]);
            loop {
                if let Some(winner) = self.winners(pending.pop()?).into_iter().next() {
                    pending.extend(winner.children.iter().rev());
                    return Some(winner.label);
                }
            }
        })
    }

    fn root_cell(&self) -> usize {
        self.settle(&self.memo.root()).0
    }

    /// The cell and the value of `key`, which is computed if need be.
    fn settle(&self, key: &Packed<S>) -> (usize, S::Value) {
        let value = self.memo.run(None, S::Table::copy_key(key));
        let cell = self.memo.table().cell_of(key);
        (cell.expect("a key's `Hash` and `Eq` agree with its `Clone`"), value)
    }

    /// Runs the body of a finished state. With `forced`, every `step!` yields `value`.
    fn replay(&self, cell: usize, value: &S::Value, forced: bool) -> (S::Value, Replay<S::Step>) {
        let (table, settle) = (self.memo.table(), |key| self.settle(&key));
        let tracer = Tracer::new(&settle, self.memo.probing(), value, forced);
        let result = enter(table.site(), || self.memo.run(Some(&tracer), table.key_of(cell)));
        (result, tracer.finish())
    }

    /// The candidates that equal the state's value, in the body's order; none for a leaf.
    fn winners(&self, cell: usize) -> Vec<Candidate<S::Step>> {
        let (value, probing) = (self.value_in(cell), self.memo.probing());
        let replay = self.replay(cell, &value, false).1;
        let fault = if replay.opened == 0 {
            return Vec::new();
        } else if replay.nested {
            "came from a `step!` that ran inside another"
        } else if replay.winners.is_empty() {
            "equals none of its `step!` candidates; write a floor as `step!(label, 0)`, and check `value()` for \"no solution\" first"
        } else if !probing.matches(&self.replay(cell, &value, true).0, &value) {
            "equals none of its `step!` candidates as a whole: the body changes a candidate after marking it; move that work inside `step!`"
        } else {
            return replay.winners;
        };
        let (table, value) = (self.memo.table(), (probing.show_value)(&value));
        let detail = format!("the result {value} at {} {fault}", table.describe(cell));
        table.site().raise("cannot trace the solution", &detail)
    }
}
