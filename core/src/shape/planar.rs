//! Shapes of two keys with ranges, `x` outside `y`: rectangles, triangles and bands.

use std::ops::Range;

use super::line::Line;
use super::{Direction, Shape};
use crate::key::discrete::Discrete;

pub trait Planar: Shape<Key = (Self::X, Self::Y)> {
    type X: Discrete;
    type DX: Direction;
    type Y: Discrete;
    type DY: Direction;

    /// The least rectangle around the cells, of which there must be one.
    fn hull(&self) -> Hull<Self>;
    /// The ranks along the hull's `y` of the cells of row `x`.
    fn row_in(&self, hull: &Hull<Self>, x: usize) -> Range<usize>;
}

pub(crate) type XAxis<P> = Line<<P as Planar>::X, <P as Planar>::DX>;
pub(crate) type YAxis<P> = Line<<P as Planar>::Y, <P as Planar>::DY>;
pub(crate) type Hull<P> = (XAxis<P>, YAxis<P>);

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction> Planar for (Line<X, DX>, Line<Y, DY>) {
    type X = X;
    type DX = DX;
    type Y = Y;
    type DY = DY;

    #[inline(always)]
    fn hull(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn row_in(&self, hull: &Self, _: usize) -> Range<usize> {
        0..hull.1.len
    }
}
