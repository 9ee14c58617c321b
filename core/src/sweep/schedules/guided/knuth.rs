//! Intervals, within Knuth's bounds. One key rises and the other falls, so the winners of the two
//! neighbours that a cell comes after lie on either side of its own. Along an anti-diagonal those bounds
//! meet end to end, so all the intervals of `n` items take `n²` terms.
//!
//! A neighbour that has no winner is passed over for the one before it.

use super::filled::{Filled, FilledCells};
use super::{GuidedReader, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::winners::KeptWinners;
use crate::markers::monotone::{NO_CANDIDATES, UNBOUNDED};
use crate::shape::planar::Planar;
use crate::shape::{Direction, Shape};
use crate::sweep::recovery::Calls;
use crate::sweep::run::Sweep;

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
        // Earlier cells of a row bound a winner from below if its key rises, and of a column from above.
        let ordered = |(a, b)| if P::DY::DOWN { (b, a) } else { (a, b) };
        let (row_start, column_start) = ordered(UNBOUNDED);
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
                recovery.until_lost(|| {
                    for at in cells.clone() {
                        let column = &mut columns[ys.start + at];
                        for (marker, guide) in guides.iter().enumerate() {
                            let bounds = ordered((row[marker], column[marker]));
                            guide.direct([bounds, NO_CANDIDATES], false);
                        }
                        let reader =
                            GuidedReader { reader: filled.before(shape, first + at), guides };
                        let Some(value) = recovery.careful().result_of(&body, reader, key_at(at))
                        else {
                            return;
                        };
                        (filled.values[first + at], cells.start) = (value, at + 1);
                        for (marker, guide) in guides.iter().enumerate() {
                            if let Some(winner) = guide.winner.get() {
                                (row[marker], column[marker]) = (winner, winner);
                            }
                        }
                        if let Some(kept) = kept {
                            kept.keep_winners(first + at, guides);
                        }
                        #[cfg(not(bundled))]
                        worker.pace.spend(1);
                    }
                });
                if let Some(at) = cells.next() {
                    if !recovery.may_go_on() {
                        return;
                    }
                    filled.lose(first + at..first + at + 1);
                }
            }
            filled.lose(first + cells.end..first + len);
        }
        filled.offer_to(self.run);
    }
}
