//! Finds a solution in a finished table, by running the body again on the states of that solution.

mod all_steps;
mod dot;
pub(crate) mod solution;

use std::cell::RefCell;

use crate::error::FailureKind;
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo, Packed, Task};
use crate::query::Motive;
use crate::table::Table;
use crate::tracer::{Breadth, Candidate, Replay, Tracer};

/// Gives a missing `steps` option a clearer error than a missing method.
#[diagnostic::on_unimplemented(
    message = "this handle has no steps",
    label = "add `steps = LabelType` to the attribute, and mark each candidate with `step!`"
)]
pub trait HasSteps {}

impl<Params, S> HasSteps for Handle<Params, S, true> {}

/// A named type, so that it borrows the handle and not a `Solution`, in every edition.
pub struct Steps<'a, Params, S: Memo, const STEPS: bool> {
    handle: &'a Handle<Params, S, STEPS>,
    /// The cells still to trace, the next last; `None` before the root.
    pending: Option<Vec<usize>>,
    record: RefCell<Replay<S::Step>>,
}

impl<Params, S: Memo, const STEPS: bool> Iterator for Steps<'_, Params, S, STEPS> {
    type Item = S::Step;

    fn next(&mut self) -> Option<S::Step> {
        let pending = self.pending.get_or_insert_with(|| vec![self.handle.root_cell()]);
        loop {
            self.handle.find_winners(pending.pop()?, Breadth::Winner, &self.record);
            let Replay { calls, winners, .. } = self.record.get_mut();
            winners.truncate(1);
            if let Some((label, own)) = winners.pop() {
                pending.extend(calls[own].iter().rev());
                return Some(label);
            }
        }
    }
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The labels of one optimal solution, lazily, each before those of its children.
    pub fn steps(&self) -> impl Iterator<Item = S::Step> + '_
    where
        Self: HasSteps,
        S: HasRoot,
    {
        Steps { handle: self, pending: None, record: Replay::unrun() }
    }

    fn root_cell(&self) -> usize {
        self.settle(&self.memo.root()).0
    }

    /// The cell and the value of `key`, which is computed if need be.
    #[inline]
    fn settle(&self, key: &Packed<S>) -> (usize, S::Value) {
        let value = self.ask(S::Table::copy_key(key), Motive::Trace, None);
        (self.memo.table().cell_of(key), value)
    }

    /// Runs the body of a finished state. With `forced`, every `step!` yields `value`.
    #[inline]
    fn replay(
        &self,
        (cell, breadth, forced): (usize, Breadth, bool),
        value: &S::Value,
        record: &RefCell<Replay<S::Step>>,
    ) -> S::Value {
        let (table, settle) = (self.memo.table(), |key| self.settle(&key));
        let tracer =
            Tracer::new(&settle, self.memo.probing(), value, (cell, breadth, forced), record);
        table
            .on_own_stack(|| self.memo.run(Task::Replay(&tracer), table.key_of(cell)))
            .expect("a result")
    }

    fn winners(&self, cell: usize, breadth: Breadth) -> Replay<S::Step> {
        let record = Replay::unrun();
        self.find_winners(cell, breadth, &record);
        record.into_inner()
    }

    fn winner(&self, cell: usize) -> Option<Candidate<S::Step>> {
        self.winners(cell, Breadth::Winner).into_candidates().next()
    }

    /// Records the candidates that equal the state's value, in the body's order; none for a leaf.
    fn find_winners(&self, cell: usize, breadth: Breadth, record: &RefCell<Replay<S::Step>>) {
        let (table, probing) = (self.memo.table(), self.memo.probing());
        let mut value = self.ask(table.key_of(cell), Motive::Replay, None);
        let found = self.replay((cell, breadth, false), &value, record);
        if probing.may_round && !probing.matches(&found, &value) {
            value = found;
            self.replay((cell, breadth, false), &value, record);
        }
        let replay = record.borrow();
        // If every candidate won, forcing them would change nothing.
        let fault = if replay.opened == 0 {
            return;
        } else if replay.nested {
            "came from a `step!` that ran inside another"
        } else if replay.winners.is_empty() {
            "equals none of its `step!` candidates; move a term such as `1 + ..` inside each `step!`, write a floor as `step!(label, 0)`, and check `value()` for \"no solution\" first"
        } else if replay.winners.len() < replay.opened
            && !probing
                .matches(&self.replay((cell, breadth, true), &value, &Replay::unrun()), &value)
        {
            "equals none of its `step!` candidates as a whole: the body changes a candidate after marking it; move that work inside `step!`"
        } else {
            return;
        };
        let detail = format!(
            "the result {} at {} {fault}",
            (probing.show_value)(&value),
            table.show_cell(cell)
        );
        table.site().raise((FailureKind::Untraceable, "cannot trace the solution"), &detail)
    }
}
