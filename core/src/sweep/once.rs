//! The sweep of a plain call, which stops at its own key and keeps nothing.

use super::backoff::Backoff;
use super::cursor::{Cursor, Disorder};
use super::fallback::Source;
use super::frontier::Frontier;
use super::heading::Heading;
use super::program::{Program, Progress};
use super::sink::Sink;
use super::stint::Outcome;
use crate::markers::sampler::Rigour;
use crate::shape::Shape;
use crate::table::Table;

impl<S: Shape, V: Clone> Source<S::Key, V> for Program<'_, S, V> {
    #[inline(never)]
    fn sweep_for(&self, key: &S::Key, is_limited: bool) -> Result<V, Outcome> {
        if !self.can_sweep() {
            return Err(Outcome::Aborted);
        }
        // For one answer, `in_place` saves nothing but stack. So it waits until top-down has run out of that.
        if is_limited && self.table.is_unordered {
            return Err(Outcome::Declined);
        }
        let backoff = Backoff::of(self.table.site().origin, self.table.shape.cells());
        let is_skipped = is_limited && backoff.as_ref().is_some_and(Backoff::skips_this_call);
        let found =
            if is_skipped { Err(Outcome::Aborted) } else { self.sweep_up_to(key, is_limited) };
        if let Some(backoff) = backoff {
            backoff.end_call(matches!(found, Err(Outcome::Aborted)));
        }
        found
    }

    fn has_results(&self) -> bool {
        false
    }

    fn recall(&self, _: &S::Key) -> Option<V> {
        None
    }
}

impl<S: Shape, V: Clone> Program<'_, S, V> {
    #[inline(always)]
    fn sweep_up_to(&self, key: &S::Key, is_limited: bool) -> Result<V, Outcome> {
        let table = self.table;
        table.with_room_to_sweep(|| {
            let mut heading = Heading::towards(&table.shape, Some(key));
            let mut frontier = Frontier::around::<S>(table.row_reach, key);
            loop {
                let shape = heading.shape(&table.shape);
                let Some(goal) = shape.locate(key) else {
                    return Err(if is_limited {
                        Outcome::Declined
                    } else {
                        self.store_last_layers(frontier)
                    });
                };
                let progress = &mut Progress {
                    state: self.new_state(is_limited, frontier, Rigour::Usual),
                    placeholder: None,
                    cursor: Cursor::up_to(goal + 1, true, Disorder::Allowed),
                    sink: Sink::One(goal, None),
                };
                let (outcome, clues) = (self.finish(shape, progress), &progress.state.clues);
                if let Sink::One(_, answer) = &mut progress.sink
                    && let Some(answer) = answer.take()
                {
                    return Ok(answer);
                } else if let Some(error) = clues.failed_check() {
                    table.site().fail_with(error);
                } else if clues.has_crossed.get() && outcome != Outcome::Aborted {
                    frontier = Frontier::NONE;
                } else if let Some(turned) = heading.turned(&table.shape, outcome, clues) {
                    heading = turned;
                } else {
                    clues.note_dropped(table);
                    return Err(outcome);
                }
            }
        })
    }

    /// For a key outside the ranges: sweeps them all, and leaves in the table what the schedule has at its end.
    #[cold]
    fn store_last_layers(&self, frontier: Frontier) -> Outcome {
        let table = self.table;
        let progress = &mut Progress {
            state: self.new_state(false, frontier, Rigour::Usual),
            placeholder: None,
            cursor: Cursor::up_to(table.shape.cells(), false, Disorder::Forbidden),
            sink: Sink::Nothing,
        };
        let outcome = self.finish(&table.shape, progress);
        if let Some(error) = progress.state.clues.failed_check() {
            table.site().fail_with(error);
        }
        progress.sink.want_some();
        progress.cursor.offer_held(&mut progress.sink);
        if let Sink::All(last) = &progress.sink {
            last.spans().for_each(|(start, values)| table.store_from(start, values));
        }
        outcome
    }
}
