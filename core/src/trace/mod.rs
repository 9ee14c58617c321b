//! Finds a solution in a finished table, by running the body again on the states of that solution.

mod all_steps;
mod backtracking;
mod dot;
pub(crate) mod solution;

use std::cell::RefCell;

use crate::error::FailureKind;
use crate::grounding::{Stamps, UNGROUNDED};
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

    /// `None` unless the table has met a cycle.
    fn stamps(&self) -> Option<&Stamps<usize>> {
        let ledger = self.memo.table().kept_ledger()?;
        ledger.has_cycles.get().then_some(&ledger.stamps)
    }

    /// Records the candidates that equal the state's value: the winner, and the others in the body's order. A leaf has none.
    fn find_winners(&self, cell: usize, breadth: Breadth, record: &RefCell<Replay<S::Step>>) {
        let Some(stamps) = self.stamps() else { return self.find_ties(cell, breadth, record) };
        if stamps.is_leaf(&cell) {
            return record.borrow_mut().winners.clear();
        }
        let is_grounded = stamps.ground(&cell, &|_| false, &|&state| {
            self.find_ties(state, breadth, record);
            let Replay { calls, winners, .. } = &*record.borrow();
            winners.iter().map(|(_, own)| calls[own.clone()].to_vec()).collect()
        });
        if !is_grounded {
            let value = self.ask(self.memo.table().key_of(cell), Motive::Replay, None);
            self.fail_to_trace(cell, &value, UNGROUNDED);
        }
        self.find_ties(cell, breadth, record);
        let Replay { calls, winners, .. } = &mut *record.borrow_mut();
        if let Some(winner) = stamps.winner(&cell, winners.iter().map(|tie| &calls[tie.1.clone()]))
        {
            winners[..=winner].rotate_right(1);
        }
    }

    /// The same, all in the body's order.
    fn find_ties(&self, cell: usize, breadth: Breadth, record: &RefCell<Replay<S::Step>>) {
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
        self.fail_to_trace(cell, &value, fault)
    }

    fn fail_to_trace(&self, cell: usize, value: &S::Value, fault: &str) -> ! {
        let table = self.memo.table();
        let detail = format!(
            "the result {} at {} {fault}",
            (self.memo.probing().show_value)(value),
            table.show_cell(cell)
        );
        table.site().raise((FailureKind::Untraceable, "cannot trace the solution"), &detail)
    }
}
