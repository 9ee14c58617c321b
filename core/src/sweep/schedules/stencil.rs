//! Two keys, and calls at constant offsets: sweeps *fronts* of cells that do not read each other.
//!
//! With `x` and `y` the ranks of the two keys, front `t` holds the cells where `x + SKEW * y = t`,
//! indexed by `y`: rows if `SKEW` is 0, anti-diagonals if it is 1.

use std::ops::Range;

use super::front::Front;
use crate::key::discrete::Discrete;
use crate::shape::line::Plane;
use crate::shape::{Direction, Shape};
use crate::sweep::machine::interior::Stretch;
use crate::sweep::run::{Sweep, Worker};

/// The latest fronts, or of each the part from `y = origin` on.
pub(crate) struct Fronts<V> {
    pub(crate) origin: usize,
    /// The nearest first.
    earlier: Vec<Vec<V>>,
    pub(crate) newest: Vec<V>,
}

/// Some consecutive cells of a plane, to be found front by front.
pub(crate) struct CellsByFront<const SKEW: usize> {
    cells: Range<usize>,
    xs: Range<usize>,
    width: usize,
}

impl<const SKEW: usize> CellsByFront<SKEW> {
    pub(crate) fn new(cells: Range<usize>, width: usize) -> Self {
        CellsByFront { xs: cells.start / width..cells.end.div_ceil(width), cells, width }
    }

    /// The cells of front `t` that share a row with these.
    #[inline]
    pub(crate) fn in_rows(&self, t: usize) -> Range<usize> {
        if SKEW == 0 {
            return 0..if self.xs.contains(&t) { self.width } else { 0 };
        }
        (t + 1).saturating_sub(self.xs.end)..self.width.min((t + 1).saturating_sub(self.xs.start))
    }

    /// Calls `each` with the number and the `y` of those of these cells that front `t` has in `ys`.
    #[inline]
    pub(crate) fn each_on_front(
        &self,
        t: usize,
        ys: Range<usize>,
        mut each: impl FnMut(usize, usize),
    ) {
        let in_rows = self.in_rows(t);
        for y in in_rows.start.max(ys.start)..in_rows.end.min(ys.end) {
            let cell = (t - SKEW * y) * self.width + y;
            if self.cells.contains(&cell) {
                each(cell, y);
            }
        }
    }
}

impl<V> Fronts<V> {
    /// Has `fill` compute `cells`, as the newest front.
    #[inline(always)]
    pub(crate) fn compute_front<X, DX, Y, DY, const SKEW: usize>(
        &mut self,
        worker: &Worker<'_, Plane<X, DX, Y, DY>, V>,
        cells: Stretch,
        fill: &impl Fn(Front<'_, X, DX, Y, DY, V, SKEW>),
    ) where
        X: Discrete,
        DX: Direction,
        Y: Discrete,
        DY: Direction,
    {
        let (origin, earlier, top_down) = (self.origin, &self.earlier[..], worker.top_down);
        worker.level.run(
            worker.shape,
            fill,
            &mut self.newest,
            #[inline(always)]
            move |plane, fill, out| fill(Front { plane, top_down, cells, origin, earlier, out }),
        );
    }

    pub(crate) fn turn(&mut self) {
        for front in &mut self.earlier {
            std::mem::swap(front, &mut self.newest);
        }
    }
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone, F>
    Sweep<'_, Plane<X, DX, Y, DY>, V, F>
{
    /// Calls reach `depth` rows back.
    pub fn rows(&self, depth: usize, fill: impl Fn(Front<'_, X, DX, Y, DY, V, 0>)) {
        self.stencil(depth, fill);
    }

    /// Calls reach `depth` anti-diagonals back.
    pub fn diagonals(&self, depth: usize, fill: impl Fn(Front<'_, X, DX, Y, DY, V, 1>)) {
        self.stencil(depth, fill);
    }

    fn stencil<const SKEW: usize>(
        &self,
        depth: usize,
        fill: impl Fn(Front<'_, X, DX, Y, DY, V, SKEW>),
    ) {
        let (plane, retainer) = (&self.table.shape, self.retainer(0));
        let (height, width) = (plane.0.cells(), plane.1.cells());
        let [all, wanted] = [0..plane.cells(), retainer.wanted.clone()]
            .map(|cells| CellsByFront::<SKEW>::new(cells, width));
        let mut fronts = self.new_fronts(depth, 0..width, &self.first_value());
        for t in 0..height + SKEW * (width - 1) {
            fronts.compute_front(&self.worker, Stretch { t, ys: all.in_rows(t) }, &fill);
            wanted.each_on_front(t, 0..width, |cell, y| retainer.store(cell, &fronts.newest[y]));
            fronts.turn();
        }
    }

    pub(crate) fn new_fronts(&self, depth: usize, ys: Range<usize>, padding: &V) -> Fronts<V> {
        let front = || {
            let mut front = Vec::new();
            self.pad(&mut front, ys.len(), padding);
            front
        };
        Fronts { origin: ys.start, earlier: (0..depth).map(|_| front()).collect(), newest: front() }
    }
}
