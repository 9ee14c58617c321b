//! Intervals, within Knuth's bounds. One key rises and the other falls, so the winners of the two
//! neighbours that a cell comes after lie on either side of its own. Along an anti-diagonal those bounds
//! meet end to end, so all the intervals of `n` items take `n²` terms.
//!
//! A neighbour that has no winner is passed over for the one before it.

use super::{GuidedReader, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::winners::KeptWinners;
use crate::markers::monotone::{NO_CANDIDATES, UNBOUNDED};
use crate::shape::planar::Planar;
use crate::shape::{Direction, Shape};
use crate::sweep::recovery::Calls;
use crate::sweep::run::Sweep;
use crate::sweep::schedules::nested_loops::EarlierCells;

impl<P: Planar, V: Clone, F, D> Sweep<'_, P, V, F, D> {
    #[inline(never)]
    pub fn within_knuths_bounds<const MARKERS: usize>(
        &self,
        kept: Option<&KeptWinners>,
        body: impl Fn(
            &Calls<'_, P, V, GuidedReader<'_, EarlierCells<'_, P, V>>>,
            Caller<'_>,
            P::Key,
        ) -> V,
    ) {
        let (worker, shape) = (&self.run.worker, self.run.worker.shape);
        let (hull, pass) = (shape.hull(), worker.recovery.careful());
        // Rows that are far apart cannot read each other.
        if hull.1.cells() / 2 > shape.cells() {
            return;
        }
        // Earlier cells of a row bound a winner from below if its key rises, and of a column from above.
        let ordered = |(a, b)| if P::DY::DOWN { (b, a) } else { (a, b) };
        let (row_start, column_start) = ordered(UNBOUNDED);
        let mut columns = vec![[column_start; MARKERS]; hull.1.cells()];
        let (mut values, guides) =
            (self.run.padded(self.run.retainer(0).wanted.end), &new_guides::<MARKERS>());
        let mut cell = 0;
        for x in 0..hull.0.cells() {
            let mut row = [row_start; MARKERS];
            for y in shape.row_in(&hull, x).take(values.len() - cell) {
                let (key, column) = ((hull.0.key_at(x), hull.1.key_at(y)), &mut columns[y]);
                for (marker, guide) in guides.iter().enumerate() {
                    guide.direct([ordered((row[marker], column[marker])), NO_CANDIDATES], false);
                }
                let reader = GuidedReader {
                    reader: EarlierCells { shape, finished: &values[..cell] },
                    guides,
                };
                let Some(value) = pass.result_of(&body, reader, key) else { return };
                values[cell] = value;
                for (marker, guide) in guides.iter().enumerate() {
                    if let Some(winner) = guide.winner.get() {
                        (row[marker], column[marker]) = (winner, winner);
                    }
                }
                if let Some(kept) = kept {
                    kept.keep_winners(cell, guides);
                }
                #[cfg(not(bundled))]
                worker.pace.spend(1);
                cell += 1;
            }
        }
        self.run.offer_all(values);
    }
}
