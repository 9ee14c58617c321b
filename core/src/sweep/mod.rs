//! `bottom_up`: the body run in loops, over storage that suits the schedule.
//!
//! The compiler's plan picks the schedule, but no answer rests on it. Each schedule has a reader
//! that compares every call's key with the cells it holds, and sends any other to the top-down
//! table. Where the plan is right those comparisons are constant, and the optimiser removes them.

mod cross;
mod inner;
mod layers;
pub(crate) mod looped;
#[cfg(not(bundled))]
mod parallel;
pub(crate) mod simd;
mod stencil;
mod unplanned;
mod whole;
mod window;

use self::simd::Level;
use crate::caller::Caller;
use crate::key::identity::Identity;
use crate::shape::Shape;
use crate::stack::enter;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Miss, Recur, Solver};

/// Solves a key that a reader does not hold.
pub(crate) type TopDown<'a, S, V> = &'a dyn Fn(<S as Identity>::Key) -> V;

/// A sweep in progress. `F` is the body in its top-down form.
pub struct Sweep<'a, S: Shape, V, F> {
    table: &'a ArrayTable<S, V>,
    body: &'a F,
    top_down: TopDown<'a, S, V>,
    level: Level,
    /// Whether the table outlives this call, and so takes every result.
    lasting: bool,
    /// The cell of the outermost call, if it lies in the ranges.
    root: Option<usize>,
}

impl<S: Shape, V: Clone> ArrayTable<S, V> {
    /// An outermost call. The first one runs `schedule`, which leaves what is wanted in the table.
    pub fn bottom_up<F>(
        &self,
        lasting: bool,
        key: S::Key,
        body: F,
        schedule: impl FnOnce(&Sweep<'_, S, V, F>),
    ) -> V
    where
        F: Fn(Recur<'_, Self>, Caller<'_>, S::Key) -> V,
    {
        let body = &body;
        let top_down = &|key| self.solve(key, body);
        // Set beforehand: after a sweep that failed, later calls are answered top-down.
        if !self.swept.replace(true) && !self.oversized && self.shape.cells() > 0 {
            let (level, root) = (Level::best(), self.shape.locate(&key));
            let sweep = Sweep { table: self, body, top_down, level, lasting, root };
            enter(self.site(), || schedule(&sweep));
        }
        top_down(key)
    }
}

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    /// The schedule for calls in no known order: each key in turn, top-down, in the table itself.
    pub fn in_place(&self)
    where
        F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    {
        let (table, solver) = (self.table, Solver { table: self.table, body: self.body });
        for layer in 0..table.shape.layer_count() {
            let start = table.shape.layer_start(layer);
            table.shape.visit(layer, 0..usize::MAX, |at, key| {
                if table.cells.read(start + at).is_none() {
                    solver.miss(start + at, None, key);
                }
            });
        }
    }

    /// The value of cell 0, which no earlier cell can serve. Schedules also pad their buffers
    /// with it, as results have no default; a reader never serves padding.
    fn first_value(&self) -> V {
        (self.top_down)(self.table.shape.key_at(0))
    }

    /// Makes `buffer` `len` long.
    fn pad(&self, buffer: &mut Vec<V>, len: usize, padding: &V) {
        if buffer.len() != len {
            if buffer.try_reserve_exact(len.saturating_sub(buffer.len())).is_err() {
                self.table.too_large();
            }
            buffer.resize(len, padding.clone());
        }
    }

    /// Hands the table what it wants of the results of the cells from `start` on. An outermost
    /// call outside the ranges wants the `last` ones, which it is likely to read.
    #[inline]
    fn publish(&self, start: usize, values: &[V], last: bool) {
        if self.lasting || (last && self.root.is_none()) {
            values.iter().zip(start..).for_each(|(value, cell)| self.store(cell, value));
        } else if let Some(root) = self.root {
            values
                .get(root.wrapping_sub(start))
                .into_iter()
                .for_each(|value| self.store(root, value));
        }
    }

    #[inline]
    fn store(&self, cell: usize, value: &V) {
        match self.table.cells.claim(cell) {
            Some(claim) => claim.fill(value.clone()),
            None => self.store_by_key(cell, value),
        }
    }

    #[cold]
    fn store_by_key(&self, cell: usize, value: &V) {
        let key = self.table.shape.key_at(cell);
        if let Err(hint) = self.table.find(&key) {
            self.table.compute(hint, None, key, |_, _| value.clone());
        }
    }
}
