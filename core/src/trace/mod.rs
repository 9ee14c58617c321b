//! Finds a solution in a finished table, by running the body again on the states of that solution.

mod all_steps;
mod backtracking;
mod dot;
mod judge;
mod k_best;
mod other_solutions;
mod ranked_by;
pub(crate) mod solution;
mod steps_by;
mod subject;

use std::cell::RefCell;

use self::subject::{CHANGED_CANDIDATE, NESTED_STEP};
use crate::error::FailureKind;
use crate::grounding::{Stamps, UNGROUNDED};
use crate::handle::Handle;
use crate::handle::memo::{HasRoot, Memo, Packed, Task};
use crate::query::Motive;
use crate::table::Table;
use crate::table::recur::inlined;
use crate::tracer::{Breadth, Candidate, Replay, TieFinder, Tracer};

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

impl<Params, S: Memo, const STEPS: bool> Steps<'_, Params, S, STEPS> {
    #[inline(never)]
    fn trace_next(&mut self) -> Option<S::Step> {
        let (handle, record) = (self.handle, &mut self.record);
        let pending = self.pending.get_or_insert_with(|| vec![handle.root_cell()]);
        loop {
            match (pending.pop()?, handle.stamps()) {
                (cell, None) => handle.record_ties(cell, Breadth::Winner, record),
                (cell, Some(_)) => handle.find_winners(cell, Breadth::Winner, record),
            }
            let Replay { calls, winners, .. } = record.get_mut();
            winners.truncate(1);
            if let Some((label, own)) = winners.pop() {
                calls[own].iter().rev().for_each(|&child| pending.push(child));
                return Some(label);
            }
        }
    }
}

impl<Params, S: Memo, const STEPS: bool> Iterator for Steps<'_, Params, S, STEPS> {
    type Item = S::Step;

    #[inline]
    fn next(&mut self) -> Option<S::Step> {
        self.handle.memo.table().with_room_for_body(|| self.trace_next())
    }

    /// It goes to a solve's stack only once.
    #[inline]
    fn fold<B, F: FnMut(B, S::Step) -> B>(mut self, start: B, each: F) -> B {
        let table = self.handle.memo.table();
        table.with_room_for_body(|| std::iter::from_fn(|| self.trace_next()).fold(start, each))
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
    #[inline(always)]
    fn settle(&self, key: &Packed<S>) -> (usize, S::Value) {
        self.memo.table().find_with_cell(key).unwrap_or_else(|| self.settle_slowly(key))
    }

    #[inline(never)]
    fn settle_slowly(&self, key: &Packed<S>) -> (usize, S::Value) {
        let value = self.ask(S::Table::copy_key(key), Motive::Trace, None);
        (self.memo.table().cell_of(key), value)
    }

    /// Runs the body of a finished state, which must have [room](Table::with_room_for_body). With `forced`, every `step!` yields `value`, and nothing is recorded.
    #[inline(always)]
    fn replay(
        &self,
        (cell, breadth, forced): (usize, Breadth, bool),
        (key, value): (&Packed<S>, &S::Value),
        record: &RefCell<Replay<S::Step>>,
    ) -> S::Value {
        let settle = inlined(
            #[inline(always)]
            |key| self.settle(&key),
        );
        let tracer = Tracer::Ties(TieFinder::new(
            &settle,
            self.memo.probing(),
            value,
            (cell, breadth, forced),
            record,
        ));
        self.memo.run(Task::Replay(&tracer, S::Table::copy_key(key))).expect("a result")
    }

    fn winners(&self, cell: usize, breadth: Breadth) -> Replay<S::Step> {
        let record = Replay::unrun();
        self.memo.table().with_room_for_body(|| self.find_winners(cell, breadth, &record));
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
    #[inline(never)]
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
    #[inline(never)]
    fn find_ties(&self, cell: usize, breadth: Breadth, record: &RefCell<Replay<S::Step>>) {
        self.record_ties(cell, breadth, record);
    }

    /// [`Handle::find_ties`], with one copy of the body in line.
    #[inline(always)]
    fn record_ties(&self, cell: usize, breadth: Breadth, record: &RefCell<Replay<S::Step>>) {
        let (key, probing) = (&self.memo.table().key_of(cell), self.memo.probing());
        let mut value = self.ask(S::Table::copy_key(key), Motive::Replay, None);
        let (mut may_round, mut is_forced) = (probing.may_round, false);
        let fault = loop {
            let found = self.replay((cell, breadth, is_forced), (key, &value), record);
            let Replay { opened, nested, ref winners, .. } = *record.borrow();
            if is_forced && probing.matches(&found, &value) {
                return;
            } else if is_forced {
                break CHANGED_CANDIDATE;
            } else if std::mem::take(&mut may_round) && !probing.matches(&found, &value) {
                value = found;
            } else if nested {
                break NESTED_STEP;
            } else if winners.len() == opened {
                // If every candidate won, forcing them would change nothing.
                return;
            } else if winners.is_empty() {
                break "equals none of its `step!` candidates; move a term such as `1 + ..` inside each `step!`, write a floor as `step!(label, 0)`, and check `value()` for \"no solution\" first; if it is their sum, use `steps_by`";
            } else {
                is_forced = true;
            }
        };
        self.fail_to_trace(cell, &value, fault)
    }

    #[cold]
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
