//! Intervals, within Knuth's bounds. One key rises and the other falls, so the winners of the two
//! neighbours that a cell comes after lie on either side of its own. Along an anti-diagonal those bounds
//! meet end to end, so all the intervals of `n` items take `n²` terms.
//!
//! A neighbour that has no winner is passed over for the one before it.

use super::filled::FilledCells;
use super::{GuidedReader, key_in_row, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::winners::KeptWinners;
use crate::markers::monotone::{Bounds, Guide, NO_CANDIDATES, UNBOUNDED};
use crate::shape::planar::Planar;
use crate::shape::{Direction, Shape};
use crate::sweep::buffer::Buffer;
use crate::sweep::calls::{Calls, Worker};
use crate::sweep::schedules::plan::MonotonePlan;
use crate::sweep::stint::{Outcome, Sweep};

/// What a state counts for: less than it takes, as a checked term reads a cell that is not in the cache.
const TERMS: usize = 1;

/// Earlier cells of a row bound a winner from below if its key rises, and of a column from above.
#[inline(always)]
fn as_low_and_high<P: Planar>((of_row, of_column): Bounds) -> Bounds {
    if P::DY::DOWN { (of_column, of_row) } else { (of_row, of_column) }
}

/// A row, whose `first` cell has the `key`; and the latest winners in it and in each of its columns.
struct KnuthRow<'a, P: Planar, V, const MARKERS: usize> {
    filled: &'a mut Buffer<V>,
    first: usize,
    key: P::Key,
    row: &'a mut [isize; MARKERS],
    columns: &'a mut [[isize; MARKERS]],
    kept: Option<&'a KeptWinners>,
}

impl<P: Planar, V: Clone, const MARKERS: usize> KnuthRow<'_, P, V, MARKERS> {
    /// Moves `next` past each cell that it fills, up to `end`. As an argument of its own, the `shape` is
    /// known not to change.
    #[inline(never)]
    fn fill<const SLOW: bool, const MARKED: bool>(
        &mut self,
        worker: &Worker<'_, P, V>,
        shape: &P,
        body: &impl Fn(
            &Calls<'_, P, V, GuidedReader<'_, FilledCells<'_, P, V>>>,
            Caller<'_>,
            P::Key,
        ) -> V,
        guides: &[Guide; MARKERS],
        (next, end): (&mut usize, usize),
    ) {
        // Guides that nobody reads afterwards can stay in registers.
        let own_guides = &new_guides::<MARKERS>();
        let (pass, guides) = if SLOW {
            (worker.slow(), guides)
        } else {
            (worker.fast(worker.placeholder()), own_guides)
        };
        let (key, mut row) = (P::copy(&self.key), *self.row);
        for (at, column) in (*next..end).zip(&mut self.columns[*next..end]) {
            let cell = self.first + at;
            for (marker, guide) in guides.iter().enumerate() {
                guide.direct(
                    [NO_CANDIDATES, as_low_and_high::<P>((row[marker], column[marker]))],
                    false,
                );
            }
            let reader =
                GuidedReader { reader: self.filled.before::<P, MARKED>(shape, cell), guides };
            let Some(value) = pass.result_of(body, reader, key_in_row::<P>(&key, at)) else {
                return;
            };
            (self.filled.values[cell], *next) = (value, at + 1);
            for (marker, guide) in guides.iter().enumerate() {
                if let Some(winner) = guide.winner.get() {
                    (row[marker], column[marker]) = (winner, winner);
                }
            }
            *self.row = row;
            if let Some(kept) = self.kept {
                kept.keep_winners(cell, guides);
            }
        }
    }
}

impl<P: Planar, V: Clone> Sweep<'_, P, V> {
    #[inline(never)]
    pub fn within_knuths_bounds<const DOWN: bool, const MARKERS: usize>(
        &mut self,
        MonotonePlan { winners: kept, .. }: MonotonePlan<'_, DOWN, MARKERS>,
        body: impl Fn(
            &Calls<'_, P, V, GuidedReader<'_, FilledCells<'_, P, V>>>,
            Caller<'_>,
            P::Key,
        ) -> V,
    ) -> Outcome {
        let (worker, shape, hull) = (self.worker, self.worker.shape, self.worker.shape.hull());
        // Rows that are far apart cannot read each other.
        if hull.1.cells() / 2 > shape.cells() {
            return Outcome::Declined;
        }
        let Some(mut all) = self.begin_holding_all() else { return Outcome::Done };
        let (row_start, column_start) = as_low_and_high::<P>(UNBOUNDED);
        let (mut row, mut columns) = (self.cursor.take_scratch()).unwrap_or_else(|| {
            ([row_start; MARKERS], vec![[column_start; MARKERS]; hull.1.cells()])
        });
        let (filled, guides) = (&mut self.cursor.ring.single, &new_guides::<MARKERS>());
        while !all.is_empty() {
            let x = self.cursor.layer;
            let (first, ys) = (shape.layer_start(x), shape.row_in(&hull, x));
            let (key, part) = (
                (hull.0.key_at(x), hull.1.key_at(ys.start)),
                all.start - first..ys.len().min(all.end - first),
            );
            let within = worker.state.frontier.part_of_row::<P>(&key, ys.len());
            let [start, end] = [within.start, within.end].map(|at| at.clamp(part.start, part.end));
            let mut cells = start..end;
            filled.poison(all.start..first + start);
            while !cells.is_empty() {
                let start = cells.start;
                let end = cells.end.min(start.saturating_add(worker.fast_states(TERMS)));
                let columns = &mut columns[ys.clone()];
                let mut part = KnuthRow { filled, row: &mut row, columns, kept, first, key };
                let fast = if part.filled.marks.is_empty() {
                    KnuthRow::fill::<false, false>
                } else {
                    KnuthRow::fill::<false, true>
                };
                worker.until_poisoned(|| {
                    fast(&mut part, worker, shape, &body, guides, (&mut cells.start, end));
                });
                if cells.start < end {
                    worker.note_giving_up();
                }
                if let Some(at) = cells.next() {
                    let mut next = at;
                    worker.with_checks(guides, || {
                        part.fill::<true, true>(worker, shape, &body, guides, (&mut next, at + 1));
                        None
                    });
                    if next == at {
                        if !worker.may_go_on() {
                            return self.end_holding_all(first + at, false);
                        }
                        filled.poison(first + at..first + at + 1);
                    }
                }
                worker.state.sampler.count(TERMS * (cells.start - start));
            }
            all.start = first + part.end;
            filled.poison(first + end..all.start);
            if part.end == ys.len() {
                (self.cursor.layer, row) = (x + 1, [row_start; MARKERS]);
            }
        }
        let outcome = self.end_holding_all(all.end, true);
        self.cursor.leave_scratch((row, columns));
        outcome
    }
}
