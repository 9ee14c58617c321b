//! An archive, joined for one query to the schedule that fills it.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::feed::stream_all;
use crate::error::attempt;
use crate::markers::sampler::Rigour;
use crate::pace::{Pace, Poll};
use crate::query::{Motive, Source, Swept, Visitor};
use crate::shape::Shape;
use crate::sweep::archive::stretches::Stretches;
use crate::sweep::archive::{Archive, Chore, Errand, Feed};
use crate::sweep::budget::Budget;
use crate::sweep::floor::{Outcome, guarded, pass_on_failed_check, swept_after};
use crate::sweep::frontier::{Advance, Frontier};
use crate::sweep::notes::note_dropped;
use crate::sweep::retention::Retention;
use crate::sweep::run::Job;
use crate::table::Table;
use crate::table::array::ArrayTable;

/// A block that tracing has come to this often is kept, so that many solutions cost a bounded
/// number of sweeps.
const MOST_CROSSINGS: u8 = 8;

pub(crate) struct Archived<'a, S: Shape, V> {
    pub(crate) archive: &'a Archive<S::Key, V>,
    pub(crate) table: &'a ArrayTable<S, V>,
    pub(crate) job: &'a Job<'a, S, V>,
    pub(crate) poll: Poll<'a>,
    pub(crate) motive: Motive,
}

impl<S: Shape, V: Clone> Archived<'_, S, V> {
    /// Sweeps what is left; with a `feed`, everything. `key` is the question, if there is one.
    #[inline(never)]
    fn finish_for(&self, key: Option<&S::Key>, feed: Option<Feed<'_, V>>) {
        let Archived { archive, table, .. } = *self;
        if table.is_oversized() || table.shape.cells() == 0 {
            return archive.swept.set(Swept::ForGood);
        }
        let asked = key.map_or(Frontier::NONE, |key| Frontier::around::<S>(table.row_reach, key));
        let is_past = archive.frontier() != asked && archive.frontier() != Frontier::NONE;
        let wary = Rigour::Wary { bears_rounding: archive.advance.get().bears_rounding() };
        let budget = &self.new_budget(if is_past { wary } else { Rigour::Usual });
        let outcome = self.run_errand(Chore::Finish(feed), budget);
        let has_failed = !matches!(outcome, Ok(Ok(_)));
        if has_failed && is_past {
            self.change_advance(|advance| advance.retreat_to(asked));
            return self.finish_for(key, feed);
        }
        pass_on_failed_check(table, &outcome);
        let states = table.filled().max(archive.shelves.borrow().states);
        archive.swept.set(swept_after(table, &outcome, states));
        let is_lacking =
            |key| table.shape.locate(key).is_some() && self.recall(key, self.motive).is_none();
        if has_failed || key.is_some_and(is_lacking) {
            if budget.has_crossed.get() && !has_failed {
                self.change_advance(|advance| advance.frontier = Some(Frontier::NONE));
                return self.finish_for(key, feed);
            }
            note_dropped(table, budget, outcome.map(Result::err).ok());
        }
    }

    /// Has the sweep begin again, with another frontier.
    fn change_advance(&self, change: impl FnOnce(&mut Advance)) {
        let mut advance = self.archive.advance.get();
        change(&mut advance);
        self.archive.advance.set(advance);
        self.archive.clear();
    }

    /// Moves the frontier if the question lies beyond it. Not while a body is running, nor after a failure.
    #[inline(never)]
    fn advance_to(&self, key: &S::Key) {
        let (archive, shape) = (self.archive, &self.table.shape);
        let is_held = archive.advance.get().frontier.is_some_and(|old| old.holds::<S>(key));
        let may_move = matches!(archive.swept.get(), Swept::NotYet | Swept::Partly);
        if !is_held && may_move && !self.table.is_oversized() && shape.cells() > 0 {
            let asked = Frontier::around::<S>(self.table.row_reach, key);
            self.change_advance(|advance| advance.move_to(shape, asked));
        }
    }

    fn new_budget(&self, rigour: Rigour) -> Budget<S::Key> {
        let budget = Budget::for_cells(self.table.shape.cells(), self.archive.is_limited.get());
        budget.sampler.rigour.set(rigour);
        budget.up_to(self.archive.frontier())
    }

    /// The sweep's own failures end only itself. Those of a callback pass through.
    fn run_errand(&self, chore: Chore<'_, V>, budget: &Budget<S::Key>) -> Outcome<V> {
        let Archived { archive, table, job, poll, .. } = *self;
        let feed = if let Chore::Finish(feed) = chore { feed } else { None };
        // A body may come to this table through a call that the macro missed, and must not sweep it.
        // A callback may ask the handle, which then sweeps on its own account.
        let (swept, escaped) = (Cell::new(archive.swept.replace(Swept::ForGood)), Cell::new(None));
        let call_out = |callback: &mut dyn FnMut()| {
            archive.swept.swap(&swept);
            let ending = catch_unwind(AssertUnwindSafe(|| attempt(callback)));
            archive.swept.swap(&swept);
            // It is set aside, as a panic on another thread of the sweep could take its place.
            if !matches!(ending, Ok(Ok(()))) {
                escaped.set(escaped.take().or(Some(ending)));
                resume_unwind(Box::new(()));
            }
        };
        archive.passed.set(archive.shelves.borrow().states);
        let working = archive.working.get();
        let polled = &|mut work| {
            archive.passed.set(archive.passed.get() + work);
            call_out(&mut || work = poll.map_or(0, |poll| poll(work)));
            work
        };
        let guarded_feed =
            &|place, values: &[V]| call_out(&mut || _ = feed.map(|feed| feed(place, values)));
        let chore = if feed.is_some() { Chore::Finish(Some(guarded_feed)) } else { chore };
        let errand =
            &Errand { archive, table, chore, pace: &Pace::polling(poll.and(Some(polled))) };
        let outcome = guarded(|| job.sweep_on(table, &Retention::Kept(errand), budget));
        archive.passed.set(0);
        archive.working.set(working);
        archive.swept.set(swept.get());
        if let Some(ending) = escaped.take() {
            table.spill_limit.set(usize::MAX);
            let ending = ending.unwrap_or_else(|payload| resume_unwind(payload));
            ending.unwrap_or_else(|error| table.site().fail_with(error));
        }
        outcome
    }

    #[inline(never)]
    fn recall_at_any_cost(&self, key: &S::Key, cell: usize, motive: Motive) -> Option<V> {
        let mut is_retry = false;
        loop {
            let mut shelves = self.archive.shelves.borrow_mut();
            let at_hand =
                self.table.read_cell(cell).or_else(|| shelves.last.value_at(cell).cloned());
            let spot = (at_hand.is_none() || motive == Motive::Replay)
                .then(|| shelves.block_of(key, cell));
            let Some((block, place)) = spot.flatten() else { return at_hand };
            if let Some(results) = &shelves.blocks[block].results {
                return results.value_at(place).cloned();
            }
            let (crossed, results) = &shelves.crossing;
            // A block holds its checkpoint too, but not what that reads.
            if let Some(value) =
                results.value_at(place).filter(|_| motive != Motive::Replay || *crossed == block)
            {
                return Some(value.clone());
            }
            let stored = &mut shelves.blocks[block];
            stored.crossings += 1;
            let is_kept = is_retry || motive == Motive::Lookup || stored.crossings > MOST_CROSSINGS;
            drop(shelves);
            self.redo(block, (!is_kept).then_some(cell));
            is_retry = true;
        }
    }

    /// Recomputes a block: all of it, to be kept, or for tracing what leads `up_to` a cell. What
    /// a failure leaves out of it is solved top-down, which meets that failure if it is real.
    #[inline(never)]
    fn redo(&self, block: usize, up_to: Option<usize>) {
        let shelves = &self.archive.shelves;
        let mut results =
            up_to.map(|_| take(&mut shelves.borrow_mut().crossing.1)).unwrap_or_default();
        results.restart_from(&shelves.borrow().blocks[block].checkpoint);
        let results = match up_to {
            Some(cell) => self.fill_narrowly(block, cell, results),
            None => self.fill_again(block, None, results),
        };
        let shelves = &mut *shelves.borrow_mut();
        if up_to.is_some() {
            shelves.crossing = (block, results);
        } else if let Some(stored) = shelves.blocks.get_mut(block) {
            // A callback may have had it filled meanwhile, and put in rows.
            stored.results.get_or_insert(results);
        }
    }

    /// Adds a block's results to those of its checkpoint.
    pub(super) fn fill_again(
        &self,
        block: usize,
        up_to: Option<usize>,
        results: Stretches<V>,
    ) -> Stretches<V> {
        let results = RefCell::new(results);
        let (chore, budget) =
            (Chore::Redo { block, up_to, results: &results }, &self.new_budget(Rigour::None));
        pass_on_failed_check(self.table, &self.run_errand(chore, budget));
        results.into_inner()
    }
}

impl<S: Shape, V: Clone> Source<S::Key, V> for Archived<'_, S, V> {
    #[inline]
    fn sweep_rest(&self, key: &S::Key, is_limited: bool) -> Swept {
        let archive = self.archive;
        if !is_limited && archive.is_limited.replace(false) {
            archive.clear();
        }
        if self.table.row_reach.is_some() {
            self.advance_to(key);
        }
        if archive.swept.get() == Swept::NotYet {
            self.finish_for(Some(key), None);
        }
        archive.swept.get()
    }

    #[inline]
    fn recall(&self, key: &S::Key, motive: Motive) -> Option<V> {
        let cell = self.table.shape.locate(key)?;
        if motive == Motive::Lookup
            && let Some(value) = self.archive.shelves.borrow_mut().look_up(key, cell)
        {
            return Some(value);
        }
        self.recall_at_any_cost(key, cell, motive)
    }

    fn stream(&self, visit: Visitor<'_, S::Key, V>, miss: &dyn Fn(S::Key)) {
        let is_cut = self.archive.advance.get().frontier != Some(Frontier::NONE);
        if self.table.row_reach.is_some() && is_cut && self.archive.swept.get() != Swept::ForGood {
            self.change_advance(|advance| advance.frontier = Some(Frontier::NONE));
        }
        stream_all(
            (self.table, self.archive),
            self,
            &|feed| self.finish_for(None, feed),
            visit,
            miss,
        );
    }

    fn share(&self) -> (usize, usize) {
        let shelves = self.archive.shelves.borrow();
        // Schedules that fill the array are counted there.
        let passed = if self.table.filled() > 0 { 0 } else { self.archive.passed.get() };
        (
            shelves.states.max(passed),
            shelves.bytes_shelved().saturating_add(self.archive.working.get()),
        )
    }
}
