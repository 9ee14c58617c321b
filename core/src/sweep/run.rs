//! One run of a sweep, and what any schedule has to work with.

use std::cell::Cell;
use std::mem::needs_drop;
use std::ops::Range;

use super::budget::{Budget, SMALL_TABLE};
use super::machine::instructions::{Level, with_baseline};
use super::recovery::{Body, Calls, NoCells, Pass, Recovery, TopDown, TopDownWork};
use super::retention::{Leg, Retainer, Retention};
use crate::frames::Caller;
use crate::pace::Pace;
use crate::pages::will_fill;
use crate::shape::Shape;
use crate::store::cells::Cells;
use crate::table::array::ArrayTable;
use crate::table::recur::{AnyAide, Recur, TiedBody};

/// The copies of the body that every schedule needs.
pub(super) struct Copies<F, D> {
    pub(super) top_down: F,
    pub(super) detour: D,
}

/// A sweep in progress, as an expansion's schedule gets it.
pub struct Sweep<'a, S: Shape, V, F, D> {
    pub(super) run: &'a Run<'a, S, V>,
    pub(super) copies: &'a Copies<F, D>,
}

/// All of a sweep that does not depend on its body. Code that needs no more is compiled once for
/// all the functions with the same keys and result.
pub(crate) struct Run<'a, S: Shape, V> {
    pub(super) table: &'a ArrayTable<S, V>,
    /// The calling thread.
    pub(super) worker: Worker<'a, S, V>,
    pub(super) retention: &'a Retention<'a, S, V>,
    take: &'a dyn Fn(usize, &[V]),
}

/// All that an expansion hands over.
pub(crate) struct Job<'a, S: Shape, V> {
    pub(super) body: &'a dyn Body<S, V>,
    pub(super) schedule: &'a dyn Fn(&Run<'_, S, V>),
}

/// What a thread needs to fill cells.
pub(crate) struct Worker<'a, S: Shape, V> {
    pub(super) shape: &'a S,
    pub(super) level: Level,
    /// The value of cell 0, which no earlier cell can serve. Schedules also pad their buffers
    /// with it, as results have no default; a reader never serves padding.
    pub(super) first_value: &'a V,
    pub(super) recovery: Recovery<'a, S, V>,
    pub(super) pace: &'a Pace<'a>,
}

/// The top-down copy of a body.
pub struct Tied<F>(pub(super) F);

impl<S: Shape, V: Clone, F> TopDown<S, V> for Tied<F>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    fn tied_to(
        &self,
        table: &ArrayTable<S, V>,
        aide: AnyAide<'_, S::Key, V>,
        work: TopDownWork<'_, S::Key, V>,
    ) {
        // A reference to a closure is called through a function that is not inlined.
        work(&TiedBody::new(
            table,
            #[inline(always)]
            |recur: Recur<'_, _>, caller: Caller<'_>, key| self.0(recur, caller, key),
            aide,
        ));
    }
}

impl<S: Shape, V: Clone, F: TopDown<S, V>, D> Body<S, V> for Copies<F, D>
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    fn top_down(&self) -> &dyn TopDown<S, V> {
        &self.top_down
    }

    fn on_detour(&self, calls: &Calls<'_, S, V, NoCells>, key: S::Key) -> V {
        (self.detour)(calls, None, key)
    }
}

impl<S: Shape, V: Clone> Job<'_, S, V> {
    /// The table must have a cell. Returns the answer, if one is retained and found.
    #[inline(never)]
    pub(super) fn sweep_on(
        &self,
        table: &ArrayTable<S, V>,
        retention: &Retention<'_, S, V>,
        budget: &Budget<S::Key>,
    ) -> Option<V> {
        let (&Job { body, schedule }, shape) = (self, &table.shape);
        table.with_room_to_sweep(|| {
            let recovery = Recovery { table, budget, body, filler: None, is_on_detour: false };
            let (first, first_value) = recovery.first_result()?;
            if matches!(*retention, Retention::Answer(root) if root == first) {
                return Some(first_value);
            }
            let (first_value, answer) = (&first_value, &Cell::new(None));
            let take = &|start, values: &[V]| match retention {
                Retention::Answer(_) => answer.set(values.first().cloned()),
                Retention::Kept(_) if !table.allocate_cells() => table.too_large(),
                _ => table.store_from(start, values),
            };
            let recovery = Recovery { filler: Some(first_value), ..recovery };
            let pace = match retention {
                Retention::Kept(keeper) => keeper.errand().pace,
                _ => &Pace::polling(None),
            };
            let worker = Worker { shape, level: Level::best(), first_value, recovery, pace };
            schedule(&Run { table, worker, retention, take });
            answer.take()
        })
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    /// Where a schedule offers its results. At its end it still holds the `last_layers`.
    #[inline]
    pub(super) fn retainer(&self, last_layers: usize) -> Retainer<'_, V> {
        let shape = self.worker.shape;
        let wanted = match *self.retention {
            Retention::Answer(root) => root..root + 1,
            Retention::Kept(_) => 0..shape.cells(),
            Retention::LastLayers => {
                shape.layer_start(shape.layer_count().saturating_sub(last_layers))..shape.cells()
            }
        };
        Retainer { first_layer: 0, earlier: &[], wanted, take: self.take }
    }

    /// Runs a schedule that fills cells in order, and holds `back` layers more: in one leg, or in
    /// those that a keeper wants.
    #[inline]
    pub(super) fn in_legs(&self, back: usize, fill: Leg<'_, V>) {
        if let Retention::Kept(keeper) = self.retention {
            return keeper.by_layers(back, fill);
        }
        fill(&self.retainer(back));
    }

    /// Offers every result at once, so that a table can take over their memory.
    pub(super) fn offer_all(&self, values: Vec<V>) {
        if matches!(self.retention, Retention::Kept(_)) && self.table.cells.get().is_none() {
            let _ = self.table.cells.set(Cells::holding(values));
            return;
        }
        self.retainer(usize::MAX).offer(0, &values);
    }

    /// Whether top-down should be tried before a schedule that holds every cell. That would start
    /// with as many copies of the first result, which may own any amount of memory.
    #[inline]
    pub(super) fn is_dear_to_pad(&self) -> bool {
        needs_drop::<V>() && self.worker.recovery.budget.is_limited
    }

    /// Makes `buffer` `len` long.
    #[inline]
    pub(super) fn pad(&self, buffer: &mut Vec<V>, len: usize) {
        if buffer.len() != len {
            let counted = buffer.capacity();
            if buffer.try_reserve_exact(len.saturating_sub(buffer.len())).is_err() {
                self.table.too_large();
            }
            will_fill(buffer);
            if let Retention::Kept(keeper) = self.retention {
                keeper.errand().pad_in_stints(buffer, counted..len, self.worker.first_value);
            }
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

    /// Has `work` do `cells`, in as many parts as a watcher needs, for as long as it returns true.
    /// Returns whether it always did.
    #[inline(always)]
    pub(super) fn in_stints(
        &self,
        cells: Range<usize>,
        mut work: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        let mut rest = cells;
        while !rest.is_empty() {
            let stint = self.pace.first_of(&rest);
            rest.start = stint.end;
            if !work(stint.clone()) {
                return false;
            }
            self.pace.spend(stint.len());
        }
        true
    }

    /// Fills `cells` by careful and hasty passes in turn, and returns whether none was lost. `fill`
    /// moves the start of its range past each cell that it fills.
    ///
    /// Base cases outside the ranges are mostly read by the first cells. Each time that a hasty pass
    /// meets one all the same, the careful stretch doubles.
    #[inline]
    pub(super) fn in_turns<G>(
        &self,
        cells: Range<usize>,
        body: &G,
        out: &mut [V],
        fill: impl Fn(&Pass<'_, S, V>, &S, &G, &mut [V], &mut Range<usize>) + Copy,
    ) -> bool {
        let level = self.level;
        let Worker { shape, first_value, ref recovery, .. } = *self;
        let Budget { care, unwindings, .. } = recovery.budget;
        self.in_stints(cells, |mut cells| {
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
        })
    }
}
