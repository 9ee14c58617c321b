//! The fronts that are held, which take turns.

use std::mem::{swap, take};
use std::ops::Range;

use super::fill::{Front, HeldFront, Work};
use crate::shape::planar::{Hull, Planar};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::machine::interior::Stretch;
use crate::sweep::run::Worker;

/// The latest fronts, or of each the part from `y = origin` on.
pub(crate) struct Fronts<'a, V, const DEPTH: usize> {
    pub(crate) origin: usize,
    /// The nearest first.
    earlier: [HeldFront<'a, V>; DEPTH],
    pub(crate) newest: HeldFront<'a, V>,
}

impl<'a, V: Clone, const DEPTH: usize> Fronts<'a, V, DEPTH> {
    /// Divides `room`, which is `DEPTH + 1` times as long as `ys`.
    #[inline(always)]
    pub(crate) fn within(mut room: &'a mut [V], ys: Range<usize>) -> Self {
        let mut front = |_| {
            let (values, rest) = take(&mut room).split_at_mut(ys.len());
            room = rest;
            HeldFront { values, known: 0..0 }
        };
        Fronts { origin: ys.start, newest: front(0), earlier: std::array::from_fn(front) }
    }

    /// Has `fill` add cells `ys` of row `t` to the newest front, whose known cells must end where
    /// these begin. It stops at a cell that is lost.
    #[inline(always)]
    pub(crate) fn extend_newest<P: Planar>(
        &mut self,
        worker: &Worker<'_, P, V>,
        hull: &Hull<P>,
        (t, ys): (usize, Range<usize>),
        fill: &impl Fn(Front<'_, P, V, DEPTH>),
    ) {
        let (origin, earlier, recovery) = (self.origin, &self.earlier, &worker.recovery);
        with_baseline(
            hull,
            fill,
            self.newest.values,
            &mut self.newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = Stretch { is_diagonal: false, t, ys };
                let work = Work::Stretch { cells, origin, earlier, known };
                fill(Front { hull, recovery, work, out });
            },
        );
    }

    /// [`Fronts::extend_newest`], for cells that do not read each other.
    #[inline(always)]
    pub(crate) fn extend_by_vectors<P: Planar, const DIAGONAL: bool>(
        &mut self,
        worker: &Worker<'_, P, V>,
        hull: &Hull<P>,
        (t, ys): (usize, Range<usize>),
        fill: &impl Fn(Front<'_, P, V, DEPTH>),
    ) {
        let (origin, earlier, recovery) = (self.origin, &self.earlier, &worker.recovery);
        worker.level.run_loop(
            hull,
            fill,
            self.newest.values,
            &mut self.newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = Stretch { is_diagonal: DIAGONAL, t, ys };
                let work = Work::Stretch { cells, origin, earlier, known };
                fill(Front { hull, recovery, work, out });
            },
        );
    }

    #[inline(always)]
    pub(crate) fn turn(&mut self) {
        for front in &mut self.earlier {
            swap(front, &mut self.newest);
        }
    }

    /// The known cells of the front before the newest.
    #[inline(always)]
    pub(crate) fn known_before(&self) -> Range<usize> {
        self.earlier[0].known.clone()
    }
}
