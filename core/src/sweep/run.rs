//! One run of a sweep, and what any schedule has to work with.

use std::cell::Cell;
use std::ops::Range;

use super::budget::{Budget, SMALL_TABLE};
use super::machine::instructions::{Level, with_baseline};
use super::recovery::{Calls, NoCells, Pass, Recovery};
use super::retention::{Retainer, Retention};
use crate::frames::Caller;
use crate::pages::will_fill;
use crate::shape::Shape;
use crate::stack::enter;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Recur, solve};

/// All that an expansion hands over: the copies of the body that every schedule needs, and its own.
pub(super) struct Bodies<F, D, G> {
    pub(super) top_down: F,
    pub(super) detour: D,
    pub(super) schedule: G,
}

/// The two ways to solve.
pub(super) trait Job<S: Shape, V> {
    fn top_down_on(&self, table: &ArrayTable<S, V>, key: S::Key) -> V;
    /// The table must have a cell. Returns the answer, if one is retained and found.
    fn sweep_on(
        &self,
        table: &ArrayTable<S, V>,
        retention: Retention,
        budget: &Budget<S::Key>,
    ) -> Option<V>;
}

/// A sweep in progress.
pub struct Sweep<'a, S: Shape, V, F, D> {
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) top_down: &'a F,
    pub(super) detour: &'a D,
    /// The calling thread.
    pub(super) worker: Worker<'a, S, V>,
    pub(super) retention: Retention,
    answer: &'a Cell<Option<V>>,
}

/// What a thread needs to fill cells.
pub(crate) struct Worker<'a, S: Shape, V> {
    pub(super) shape: &'a S,
    pub(super) level: Level,
    /// The value of cell 0, which no earlier cell can serve. Schedules also pad their buffers
    /// with it, as results have no default; a reader never serves padding.
    pub(super) first_value: &'a V,
    pub(super) recovery: Recovery<'a, S, V>,
}

impl<S: Shape, V: Clone, F, D, G> Job<S, V> for Bodies<F, D, G>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
    G: Fn(&Sweep<'_, S, V, F, D>),
{
    #[inline(never)]
    fn top_down_on(&self, table: &ArrayTable<S, V>, key: S::Key) -> V {
        solve(table, key, &self.top_down)
    }

    #[inline(never)]
    fn sweep_on(
        &self,
        table: &ArrayTable<S, V>,
        retention: Retention,
        budget: &Budget<S::Key>,
    ) -> Option<V> {
        let (Bodies { top_down, detour, schedule }, shape) = (self, &table.shape);
        enter(table.site(), || {
            let solve = &|key| self.top_down_on(table, key);
            let recovery = Recovery {
                table,
                budget,
                top_down: solve,
                detour,
                filler: None,
                is_on_detour: false,
            };
            let first_value = recovery.careful().result_of(detour, NoCells, shape.key_at(0))?;
            if let Retention::Answer(0) = retention {
                return Some(first_value);
            }
            let (first_value, answer) = (&first_value, &Cell::new(None));
            let recovery = Recovery { filler: Some(first_value), ..recovery };
            let worker = Worker { shape, level: Level::best(), first_value, recovery };
            schedule(&Sweep { table, top_down, detour, worker, retention, answer });
            answer.take()
        })
    }
}

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    /// Where a schedule offers its results. At its end it still holds the `last_layers`.
    #[inline]
    pub(super) fn retainer(&self, last_layers: usize) -> Retainer<'_, S, V> {
        Retainer::new(self.table, self.retention, self.answer, last_layers)
    }

    /// Makes `buffer` `len` long.
    #[inline]
    pub(super) fn pad(&self, buffer: &mut Vec<V>, len: usize) {
        if buffer.len() != len {
            if buffer.try_reserve_exact(len.saturating_sub(buffer.len())).is_err() {
                self.table.too_large();
            }
            will_fill(buffer);
            buffer.resize(len, self.worker.first_value.clone());
        }
    }

    #[inline]
    pub(super) fn padded(&self, len: usize) -> Vec<V> {
        let mut buffer = Vec::new();
        self.pad(&mut buffer, len);
        buffer
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.shape.cells() <= SMALL_TABLE
    }

    /// Fills `cells` by careful and hasty passes in turn, and returns whether none was lost. `fill`
    /// moves the start of its range past each cell that it fills.
    ///
    /// Base cases outside the ranges are mostly read by the first cells. Each time that a hasty pass
    /// meets one all the same, the careful stretch doubles.
    #[inline]
    pub(super) fn in_turns<G>(
        &self,
        mut cells: Range<usize>,
        body: &G,
        out: &mut [V],
        fill: impl Fn(&Pass<'_, S, V>, &S, &G, &mut [V], &mut Range<usize>) + Copy,
    ) -> bool {
        let Worker { shape, level, first_value, ref recovery } = *self;
        let Budget { care, unwindings, .. } = recovery.budget;
        while !cells.is_empty() {
            let count = if self.is_small() { SMALL_TABLE } else { care.get() };
            let mut first = cells.start..cells.start + count.min(cells.len());
            cells.start = first.end;
            if !first.is_empty() {
                with_baseline(
                    shape,
                    body,
                    out,
                    &mut first,
                    #[inline(always)]
                    move |shape, body, out, cells| {
                        fill(&recovery.careful(), shape, body, out, cells);
                    },
                );
            }
            if !first.is_empty() || unwindings.is_spent() {
                return false;
            }
            if !cells.is_empty() {
                recovery.until_lost(|| {
                    level.run_loop(
                        shape,
                        body,
                        out,
                        &mut cells,
                        #[inline(always)]
                        move |shape, body, out, cells| {
                            fill(&recovery.hasty(first_value), shape, body, out, cells);
                        },
                    );
                });
            }
            if !cells.is_empty() {
                care.set(count.saturating_mul(2).max(2));
            }
        }
        true
    }
}
