//! One run of a sweep: how it starts and ends, and what any schedule has to work with.

use super::machine::instructions::Level;
use super::recovery::{Recovery, TopDown};
use super::retention::{Retainer, Retention};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::stack::enter;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Recur, solve};

/// A sweep in progress. `F` is the body in its top-down form.
pub struct Sweep<'a, S: Shape, V, F> {
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) body: &'a F,
    /// The calling thread.
    pub(super) worker: Worker<'a, S, V>,
    retention: Retention,
    /// The cell of the outermost call, if it lies in the ranges.
    root: Option<usize>,
}

/// What a thread needs to fill cells.
pub(crate) struct Worker<'a, S: Shape, V> {
    pub(super) shape: &'a S,
    pub(super) level: Level,
    pub(super) recovery: &'a Recovery,
    /// Each thread has a top-down table of its own.
    pub(super) top_down: TopDown<'a, S::Key, V>,
}

/// An outermost call. A table's first one runs `schedule`, which leaves what is retained in it.
pub fn bottom_up<S: Shape, V: Clone, F>(
    table: &ArrayTable<S, V>,
    retention: Retention,
    key: S::Key,
    body: F,
    schedule: impl FnOnce(&Sweep<'_, S, V, F>),
) -> V
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    let (shape, body) = (&table.shape, &body);
    let top_down = &|key| solve(table, key, body);
    // Set beforehand: after a sweep that failed, later calls are answered top-down.
    if !table.swept.replace(true) && !table.oversized && shape.cells() > 0 {
        let recovery = &Recovery::default();
        let worker = Worker { shape, level: Level::best(), recovery, top_down };
        let sweep = Sweep { table, body, worker, retention, root: shape.locate(&key) };
        enter(table.site(), || schedule(&sweep));
    }
    top_down(key)
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    /// Where a schedule offers its results. At its end it still holds the `last_layers`.
    pub(super) fn retainer(&self, last_layers: usize) -> Retainer<'_, S, V> {
        Retainer::new(self.table, self.retention, self.root, last_layers)
    }

    /// The value of cell 0, which no earlier cell can serve. Schedules also pad their buffers
    /// with it, as results have no default; a reader never serves padding.
    pub(super) fn first_value(&self) -> V {
        (self.worker.top_down)(self.table.shape.key_at(0))
    }

    /// Makes `buffer` `len` long.
    pub(super) fn pad(&self, buffer: &mut Vec<V>, len: usize, padding: &V) {
        if buffer.len() != len {
            if buffer.try_reserve_exact(len.saturating_sub(buffer.len())).is_err() {
                self.table.too_large();
            }
            buffer.resize(len, padding.clone());
        }
    }
}
