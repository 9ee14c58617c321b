//! What a schedule gets and returns. Each call of one is a *stint*: it moves the cursor on by its quota of cells.

use std::mem::{needs_drop, size_of, take};
use std::ops::Range;

use super::calls::{Pass, Worker};
use super::cursor::Cursor;
use super::machine::instructions::with_baseline;
use super::sink::Sink;
use crate::pace::Pace;
use crate::pages::will_fill;
use crate::shape::Shape;

/// How a stint, or a whole sweep, has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Outcome {
    /// The cursor says how far it came. Cells may have been poisoned on the way.
    Done,
    /// Top-down is likely to be faster.
    Declined,
    /// It could not go on past a poisoned cell. Without a budget it would.
    Failed,
    /// It met a panic or a failure, or could not begin, as it would again. A schedule does that by unwinding.
    Aborted,
}

impl Outcome {
    #[inline]
    pub(super) fn done_if(is_done: bool) -> Self {
        if is_done { Outcome::Done } else { Outcome::Failed }
    }

    #[inline]
    pub fn if_declined(self, other: impl FnOnce() -> Self) -> Self {
        if self == Outcome::Declined { other() } else { self }
    }
}

/// A sweep, for the length of one stint. Each schedule is a method of it.
pub struct Sweep<'a, S: Shape, V> {
    /// The calling thread.
    pub(super) worker: &'a Worker<'a, S, V>,
    pub(super) cursor: &'a mut Cursor<S, V>,
    pub(super) sink: &'a mut Sink<V>,
    /// Where the cursor is to stop. A chunk may end there, so a schedule that fills cells in order must not pass it.
    pub(super) until: usize,
    pub(super) pace: &'a Pace<'a>,
}

/// A watcher hears of this much new memory at once.
const NOTABLE_BYTES: usize = 1 << 20;

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    /// The cells of this stint, for a schedule that fills them in order.
    #[inline]
    pub(super) fn cells(&self) -> Range<usize> {
        self.cursor.next..self.cursor.end.min(self.until)
    }

    /// How many cells this stint may still fill, if the sweep has that many.
    #[inline]
    pub(super) fn quota(&self) -> usize {
        self.until.saturating_sub(self.cursor.next)
    }

    /// Whether nothing is wanted but the goal's result.
    #[inline]
    pub(super) fn is_plain_call(&self) -> bool {
        self.cursor.has_goal && matches!(self.sink, Sink::One(..))
    }

    /// Ends a plain call's sweep with its result.
    #[inline]
    pub(super) fn finish_with(&mut self, answer: V) -> Outcome {
        if let Sink::One(_, result) = self.sink {
            *result = Some(answer);
        }
        self.cursor.next = self.cursor.end;
        Outcome::Done
    }

    /// Whether top-down should be tried before a schedule that holds every cell. That would start
    /// with as many copies of the placeholder, which may own any amount of memory.
    #[inline]
    pub(super) fn is_dear_to_pad(&self) -> bool {
        needs_drop::<V>() && self.worker.state.budget.is_limited
    }

    /// The cells of this stint, for a schedule that has every cell in its newest buffer. `None` if making room for them is all
    /// that it may do, as someone watches.
    #[inline]
    pub(super) fn begin_holding_all(&mut self) -> Option<Range<usize>> {
        self.sink.want_some();
        let (end, values) = (self.cursor.end, &mut self.cursor.ring.single.values);
        self.worker.pad_gradually(values, end, self.pace).then(|| self.cells())
    }

    /// Ends such a stint before the cell `next`.
    #[inline]
    pub(super) fn end_holding_all(&mut self, next: usize, is_done: bool) -> Outcome {
        (self.cursor.next, self.cursor.ring.single.known) = (next, 0..next);
        if self.cursor.is_finished() || !is_done {
            let mut all = take(&mut self.cursor.ring.single);
            all.values.truncate(next);
            self.sink.offer_all(all.values, &all.marks);
        }
        Outcome::done_if(is_done)
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Makes `values` at least `len` long.
    #[inline]
    pub(super) fn pad(&self, values: &mut Vec<V>, len: usize) {
        if values.len() < len {
            self.reserve(values, len);
            values.resize(len, self.placeholder().clone());
        }
    }

    #[inline(never)]
    pub(super) fn padded(&self, len: usize) -> Vec<V> {
        let mut values = Vec::new();
        self.pad(&mut values, len);
        values
    }

    /// [`Worker::pad`], which may stop short if someone watches. Returns whether it did not.
    #[inline]
    pub(super) fn pad_gradually(&self, values: &mut Vec<V>, len: usize, pace: &Pace<'_>) -> bool {
        if values.len() < len {
            let most =
                if pace.is_watched() { NOTABLE_BYTES / size_of::<V>().max(1) + 1 } else { len };
            self.reserve(values, len);
            self.pad(values, len.min(values.len().saturating_add(most)));
        }
        values.len() >= len
    }

    #[inline]
    fn reserve(&self, values: &mut Vec<V>, len: usize) {
        if values.capacity() < len {
            if values.try_reserve_exact(len - values.len()).is_err() {
                self.table.too_large();
            }
            will_fill(values);
        }
    }

    /// Fills `cells` on the slow path and the fast one in turn, and returns whether none was poisoned. Both it and
    /// `fill` move the start of the range past each cell that they fill.
    #[inline]
    pub(super) fn alternate<G>(
        &self,
        cells: &mut Range<usize>,
        body: &G,
        out: &mut [V],
        fill: impl Fn(&Pass<'_, S, V>, &S, &G, &mut [V], &mut Range<usize>) + Copy,
    ) -> bool {
        let (&Worker { shape, state, level, .. }, placeholder) = (self, self.placeholder());
        while cells.start < cells.end {
            let mut lead = cells.start..cells.start + state.policy.slow_lead().min(cells.len());
            if !lead.is_empty() {
                with_baseline(
                    shape,
                    body,
                    out,
                    &mut lead,
                    #[inline(always)]
                    move |shape, body, out, cells| fill(&self.slow(), shape, body, out, cells),
                );
            }
            cells.start = lead.start;
            if !lead.is_empty() || state.budget.unwindings.left() == 0 {
                return false;
            }
            if cells.start < cells.end {
                self.until_poisoned(|| {
                    level.run_loop(
                        shape,
                        body,
                        out,
                        &mut *cells,
                        #[inline(always)]
                        move |shape, body, out, cells| {
                            fill(&self.fast(placeholder), shape, body, out, cells);
                        },
                    );
                });
            }
            if cells.start < cells.end {
                state.policy.note_miss();
            }
        }
        true
    }
}
