//! Two keys, and calls at constant offsets: sweeps the plane front by front, and holds a few.

use crate::key::discrete::Discrete;
use crate::shape::line::Plane;
use crate::shape::{Direction, Shape};
use crate::sweep::fronts::cells::CellsByFront;
use crate::sweep::fronts::fill::Front;
use crate::sweep::machine::interior::Stretch;
use crate::sweep::run::Sweep;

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
}
