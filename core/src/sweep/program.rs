//! What an expansion hands over, and the one place that calls its schedule.

use super::budget::Budget;
use super::calls::{Body, Calls, NoCells, Poisoned, State, Worker};
use super::clues::Crash;
use super::cursor::{Cursor, Disorder};
use super::frontier::Frontier;
use super::machine::anchor::Anchor;
use super::machine::instructions::Level;
use super::sink::Sink;
use super::stint::{Outcome, Sweep};
use crate::error::{Unwinding, catch_before_fallback};
use crate::frames::Caller;
use crate::markers::sampler::Rigour;
use crate::pace::Pace;
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::TopDown;

/// The copies of the body beside the one in the schedule's loops.
pub struct Copies<F, D> {
    pub(super) top_down: F,
    pub(super) on_demand: D,
}

impl<S: Shape, V: Clone, F: TopDown<ArrayTable<S, V>>, D> Body<S, V> for Copies<F, D>
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    fn top_down(&self) -> &dyn TopDown<ArrayTable<S, V>> {
        &self.top_down
    }

    fn on_demand(&self, calls: &Calls<'_, S, V, NoCells>, key: S::Key) -> V {
        (self.on_demand)(calls, None, key)
    }
}

/// All that depends on the body is behind `dyn`. So the rest of a sweep is compiled once for all the functions with
/// the same keys and result.
pub(super) struct Program<'a, S: Shape, V> {
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) body: &'a dyn Body<S, V>,
    pub(super) schedule: &'a dyn Fn(&mut Sweep<'_, S, V>) -> Outcome,
}

/// All that a sweep keeps from one stint to the next.
pub(super) struct Progress<S: Shape, V> {
    pub(super) state: State<S::Key>,
    pub(super) placeholder: Option<V>,
    pub(super) cursor: Cursor<S, V>,
    pub(super) sink: Sink<V>,
}

impl<S: Shape, V: Clone> Program<'_, S, V> {
    /// Whether there are cells, and not too many to count.
    #[inline]
    pub(super) fn can_sweep(&self) -> bool {
        self.table.shape.cells() > 0 && !self.table.is_oversized()
    }

    #[inline]
    pub(super) fn new_state(
        &self,
        is_limited: bool,
        frontier: Frontier,
        rigour: Rigour,
    ) -> State<S::Key> {
        let (cells, is_debug) = (self.table.shape.cells(), self.table.site().origin.is_debug);
        State::new(cells, Budget::for_cells(cells, is_limited, is_debug), frontier, rigour)
    }

    /// Runs stints until the cursor is at its end, or one is not done.
    #[inline]
    pub(super) fn finish(&self, shape: &S, progress: &mut Progress<S, V>) -> Outcome {
        loop {
            let outcome = self.stint(shape, progress, usize::MAX, &Pace::polling(None));
            if outcome != Outcome::Done || progress.cursor.is_finished() {
                return outcome;
            }
        }
    }

    /// One call of the schedule, whose panics and failures end only the sweep. It needs [`ArrayTable::with_room_to_sweep`].
    #[inline(never)]
    pub(super) fn stint(
        &self,
        shape: &S,
        Progress { state, placeholder, cursor, sink }: &mut Progress<S, V>,
        quota: usize,
        pace: &Pace<'_>,
    ) -> Outcome {
        let (&Program { table, body, schedule }, level, anchor) =
            (self, Level::best(), Anchor::new());
        let ending = catch_before_fallback(|| {
            let mut worker = Worker { shape, table, body, state, placeholder: None, level, anchor };
            if placeholder.is_none() {
                let Some((cell, value)) = worker.first_result() else { return Outcome::Failed };
                if cursor.has_goal && cursor.end == cell + 1 {
                    (cursor.next, *sink) = (cursor.end, Sink::One(cell, Some(value)));
                    return Outcome::Done;
                }
                *placeholder = Some(value);
            }
            worker.placeholder = placeholder.as_ref();
            let until = cursor.next.saturating_add(quota);
            schedule(&mut Sweep { worker: &worker, cursor, sink, until, pace })
        });
        cursor.disorder = Disorder::Forbidden;
        ending.unwrap_or_else(|unwinding| self.after_unwinding(unwinding, state, pace))
    }

    #[cold]
    fn after_unwinding(
        &self,
        unwinding: Unwinding,
        state: &mut State<S::Key>,
        pace: &Pace<'_>,
    ) -> Outcome {
        // The spill's limit makes a failure of a spent budget.
        let had_limit = self.table.spill_limit.replace(usize::MAX) < usize::MAX;
        state.clues.crash = Some(match unwinding {
            _ if pace.was_interrupted() => self.table.site().resume(unwinding),
            Unwinding::Panic(payload) if payload.is::<Poisoned>() => return Outcome::Failed,
            Unwinding::Panic(_) => Crash::Panic,
            Unwinding::Failure(error) => Crash::Failure(error),
        });
        if had_limit { Outcome::Failed } else { Outcome::Aborted }
    }
}
