//! An archive, joined for one query to the program that fills it.

use super::Archive;
use super::chunks::Chunks;
use super::record::Record;
use crate::markers::sampler::Rigour;
use crate::pace::{Pace, Poll};
use crate::query::{Motive, Survey, Visitor};
use crate::shape::Shape;
use crate::sweep::cursor::{Cursor, Disorder};
use crate::sweep::fallback::Source;
use crate::sweep::frontier::{Advance, Frontier};
use crate::sweep::heading::Heading;
use crate::sweep::program::{Program, Progress};
use crate::sweep::sink::Sink;
use crate::sweep::sparse::Sparse;
use crate::sweep::stint::Outcome;
use crate::table::Table;

/// Up to this many cells go straight into the array by rows, which answers lookups faster than a wavefront's results do.
const MOST_BY_ROWS: usize = 1 << 12;

pub(in crate::sweep) struct Archived<'a, S: Shape, V> {
    pub(in crate::sweep) archive: &'a Archive<S, V>,
    pub(in crate::sweep) program: &'a Program<'a, S, V>,
    pub(in crate::sweep) motive: Motive,
    pub(in crate::sweep) poll: Poll<'a>,
}

impl<S: Shape, V: Clone> Archived<'_, S, V> {
    /// How the sweep ended; `None` if it is yet to.
    #[inline]
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self.archive.record.try_borrow() {
            Ok(record) if self.program.can_sweep() => record.as_ref()?.outcome,
            _ => Some(Outcome::Aborted),
        }
    }

    fn frontier(&self) -> Frontier {
        self.archive.advance.get().frontier.unwrap_or(Frontier::NONE)
    }

    /// The frontier of the `question`, if the sweep's own lies beyond that.
    fn passed_frontier(&self, question: Option<&S::Key>) -> Option<Frontier> {
        let asked = question
            .map_or(Frontier::NONE, |key| Frontier::around::<S>(self.program.table.row_reach, key));
        Some(asked).filter(|&asked| ![asked, Frontier::NONE].contains(&self.frontier()))
    }

    pub(super) fn new_record(
        &self,
        heading: Heading<S>,
        question: Option<&S::Key>,
    ) -> Box<Record<S, V>> {
        let (archive, shape) = (self.archive, heading.shape(&self.program.table.shape));
        let (frontier, cells) = (self.frontier(), shape.cells());
        let (layers, plan) = (frontier.layers_of(shape), archive.checkpoints_for(cells));
        let rigour = match self.passed_frontier(question) {
            Some(_) => Rigour::Wary { bears_rounding: archive.advance.get().bears_rounding() },
            None => Rigour::Usual,
        };
        let (disorder, sink) = match (plan, question.and_then(|key| shape.locate(key))) {
            (Some(_), Some(cell)) => (Disorder::InChunks, Sink::One(cell, None)),
            (Some(_), None) => (Disorder::InChunks, Sink::Nothing),
            _ if archive.checkpoints.is_some() && cells > MOST_BY_ROWS => {
                (Disorder::Allowed, Sink::All(Sparse::default()))
            }
            _ => (Disorder::Forbidden, Sink::All(Sparse::default())),
        };
        let progress = Progress {
            state: self.program.new_state(archive.is_limited.get(), frontier, rigour),
            placeholder: None,
            cursor: Cursor::up_to(shape.layer_start(layers), false, disorder),
            sink,
        };
        let chunks = plan.map(|plan| Chunks::new(plan, shape, layers));
        Box::new(Record { heading, progress, outcome: None, chunks, lookups: 0, traced: 0 })
    }

    /// Sweeps what is left. A watcher is called between stints, so it may stop the sweep, or ask the handle.
    #[inline(never)]
    pub(super) fn finish(&self, question: Option<&S::Key>) -> Outcome {
        let (table, pace) = (self.program.table, &Pace::polling(self.poll));
        table.with_room_to_sweep(|| {
            loop {
                if let Some(outcome) = self.outcome() {
                    return outcome;
                }
                let mut slot = self.archive.record.borrow_mut();
                let record = slot.get_or_insert_with(|| {
                    self.new_record(Heading::towards(&table.shape, question), question)
                });
                let work = record.go_on(self.program, pace.quota(), pace);
                let has_ended = record.outcome.is_some();
                drop(slot);
                if has_ended { self.conclude(question) } else { pace.end_stint(work) }
            }
        })
    }

    /// After the last stint. It may have the sweep begin again, another way.
    pub(super) fn conclude(&self, question: Option<&S::Key>) {
        let (table, mut slot) = (self.program.table, self.archive.record.borrow_mut());
        let Some(mut record) = slot.take() else { return };
        let outcome = record.outcome.unwrap_or(Outcome::Aborted);
        let is_lacking = match question.filter(|key| table.shape.locate(key).is_some()) {
            Some(key) => record
                .recall(self.program, key, Motive::Trace)
                .or_else(|| table.stored(key))
                .is_none(),
            None => outcome != Outcome::Done,
        };
        let clues = &record.progress.state.clues;
        if let Some(asked) = self.passed_frontier(question).filter(|_| clues.crash.is_some()) {
            self.change_advance(|advance| advance.retreat_to(asked));
        } else if let Some(error) = clues.failed_check() {
            table.site().fail_with(error);
        } else if is_lacking && clues.has_crossed.get() && clues.crash.is_none() {
            self.change_advance(|advance| advance.frontier = Some(Frontier::NONE));
        } else if let Some(turned) = record
            .heading
            .turned(&table.shape, outcome, clues)
            .filter(|_| is_lacking || outcome == Outcome::Failed)
        {
            *slot = Some(self.new_record(turned, question));
        } else {
            if is_lacking || clues.crash.is_some() {
                clues.note_dropped(table);
            }
            if record.progress.cursor.wavefront.is_none() {
                record.move_to_array(table);
            }
            *slot = Some(record);
        }
    }

    fn change_advance(&self, change: impl FnOnce(&mut Advance)) {
        let mut advance = self.archive.advance.get();
        change(&mut advance);
        self.archive.advance.set(advance);
    }

    /// Moves the frontier to hold `question`, or with none every key, and has the sweep begin again.
    #[inline(never)]
    fn advance_to(&self, question: Option<&S::Key>) {
        let (table, frontier) = (self.program.table, self.archive.advance.get().frontier);
        let holds = |frontier: Frontier| {
            question.map_or(frontier == Frontier::NONE, |key| frontier.holds::<S>(key))
        };
        if frontier.is_some_and(holds)
            || self.outcome() == Some(Outcome::Aborted)
            || table.filled() == table.shape.cells()
        {
            return;
        }
        self.change_advance(|advance| match question {
            Some(key) => advance.move_to(&table.shape, Frontier::around::<S>(table.row_reach, key)),
            None => advance.frontier = Some(Frontier::NONE),
        });
        self.archive.clear();
    }

    #[inline]
    pub(super) fn recall_for(&self, key: &S::Key, motive: Motive) -> Option<V> {
        let table = self.program.table;
        table.read_cell(table.shape.locate(key)?).or_else(|| {
            self.archive.record.try_borrow_mut().ok()?.as_mut()?.recall(self.program, key, motive)
        })
    }
}

impl<S: Shape, V: Clone> Source<S::Key, V> for Archived<'_, S, V> {
    #[inline]
    fn sweep_for(&self, key: &S::Key, is_limited: bool) -> Result<V, Outcome> {
        if !is_limited && self.archive.is_limited.replace(false) {
            self.archive.clear();
        }
        if self.program.table.row_reach.is_some() {
            self.advance_to(Some(key));
        }
        let outcome = self.outcome().unwrap_or_else(|| self.finish(Some(key)));
        self.recall_for(key, self.motive).ok_or(outcome)
    }

    fn has_results(&self) -> bool {
        self.usage().0 > 0
    }

    fn recall(&self, key: &S::Key) -> Option<V> {
        self.recall_for(key, Motive::Lookup)
    }
}

impl<S: Shape, V: Clone> Survey<S::Key, V> for Archived<'_, S, V> {
    fn has_found(&self, key: &S::Key) -> bool {
        self.recall(key).is_some()
    }

    fn stream(&self, visit: Visitor<'_, S::Key, V>, miss: &dyn Fn(S::Key)) {
        if self.program.table.row_reach.is_some() {
            self.advance_to(None);
        }
        self.stream_all(visit, miss);
    }

    fn usage(&self) -> (usize, usize) {
        let record = self.archive.record.try_borrow().ok();
        record
            .and_then(|record| Some(record.as_ref()?.usage(self.program.table)))
            .unwrap_or_default()
    }
}
