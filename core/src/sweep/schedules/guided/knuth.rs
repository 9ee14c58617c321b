//! Intervals, within Knuth's bounds. One key rises and the other falls, so the winners of the two
//! neighbours that a cell comes after lie on either side of its own. Along an anti-diagonal those bounds
//! meet end to end, so all the intervals of `n` items take `n²` terms.
//!
//! A neighbour that has no winner is passed over for the one before it.

use super::filled::{Filled, FilledCells};
use super::{GuidedReader, key_in_row, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::winners::KeptWinners;
use crate::markers::monotone::{Bounds, Guide, NO_CANDIDATES, UNBOUNDED};
use crate::shape::planar::Planar;
use crate::shape::{Direction, Shape};
use crate::sweep::recovery::Calls;
use crate::sweep::run::{Sweep, Worker};

/// What a state counts for: less than it takes, as a checked term reads a cell that is not in the cache.
const TERMS: usize = 1;

/// Earlier cells of a row bound a winner from below if its key rises, and of a column from above.
#[inline(always)]
fn as_low_and_high<P: Planar>((of_row, of_column): Bounds) -> Bounds {
    if P::DY::DOWN { (of_column, of_row) } else { (of_row, of_column) }
}

/// A row, whose `first` cell has the `key`; and the latest winners in it and in each of its columns.
struct KnuthRow<'a, P: Planar, V, const MARKERS: usize> {
    filled: &'a mut Filled<V>,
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
    fn fill<const CAREFUL: bool, const MARKED: bool>(
        &mut self,
        Worker { recovery, first_value, .. }: &Worker<'_, P, V>,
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
        let (pass, guides) = if CAREFUL {
            (recovery.careful(), guides)
        } else {
            (recovery.hasty(first_value), own_guides)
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

impl<P: Planar, V: Clone, F, D> Sweep<'_, P, V, F, D> {
    #[inline(never)]
    pub fn within_knuths_bounds<const MARKERS: usize>(
        &self,
        kept: Option<&KeptWinners>,
        body: impl Fn(
            &Calls<'_, P, V, GuidedReader<'_, FilledCells<'_, P, V>>>,
            Caller<'_>,
            P::Key,
        ) -> V,
    ) {
        let (worker, shape) = (&self.run.worker, self.run.worker.shape);
        let (hull, recovery) = (shape.hull(), &worker.recovery);
        // Rows that are far apart cannot read each other.
        if hull.1.cells() / 2 > shape.cells() {
            return;
        }
        let (row_start, column_start) = as_low_and_high::<P>(UNBOUNDED);
        let mut columns = vec![[column_start; MARKERS]; hull.1.cells()];
        let (mut filled, guides) = (Filled::for_run(self.run), &new_guides::<MARKERS>());
        for x in 0..hull.0.cells() {
            let (first, ys) = (shape.layer_start(x), shape.row_in(&hull, x));
            let len = ys.len().min(filled.values.len().saturating_sub(first));
            let key_at = |at| (hull.0.key_at(x), hull.1.key_at(ys.start + at));
            let mut cells = recovery.budget.frontier.part_of_row::<P>(&key_at(0), len);
            let mut row = [row_start; MARKERS];
            filled.lose(first..first + cells.start);
            while !cells.is_empty() {
                let start = cells.start;
                let end = cells.end.min(start.saturating_add(recovery.states_to_hurry(TERMS)));
                let mut part = KnuthRow {
                    filled: &mut filled,
                    row: &mut row,
                    columns: &mut columns[ys.clone()],
                    kept,
                    first,
                    key: key_at(0),
                };
                let hurry = if part.filled.is_lost.is_empty() {
                    KnuthRow::fill::<false, false>
                } else {
                    KnuthRow::fill::<false, true>
                };
                recovery.until_lost(|| {
                    hurry(&mut part, worker, shape, &body, guides, (&mut cells.start, end));
                });
                if cells.start < end {
                    recovery.note_hasty_loss();
                }
                if let Some(at) = cells.next() {
                    let mut next = at;
                    recovery.with_care(guides, || {
                        part.fill::<true, true>(worker, shape, &body, guides, (&mut next, at + 1));
                        None
                    });
                    if next == at {
                        if !recovery.may_go_on() {
                            return;
                        }
                        filled.lose(first + at..first + at + 1);
                    }
                }
                recovery.count_terms(TERMS * (cells.start - start));
                worker.pace.spend(cells.start - start);
            }
            filled.lose(first + cells.end..first + len);
        }
        filled.offer_to(self.run);
    }
}
