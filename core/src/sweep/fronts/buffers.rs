//! The fronts that are held, which take turns.

use std::ops::Range;

use super::fill::Front;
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

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F> {
    pub(crate) fn new_fronts(&self, depth: usize, ys: Range<usize>, padding: &V) -> Fronts<V> {
        let front = || {
            let mut front = Vec::new();
            self.pad(&mut front, ys.len(), padding);
            front
        };
        Fronts { origin: ys.start, earlier: (0..depth).map(|_| front()).collect(), newest: front() }
    }
}
