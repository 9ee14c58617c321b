//! The loop over a front's interior cells, which tells the optimiser that their keys are clear of
//! the ranges' ends. It can then drop the body's base cases and bounds checks; without that the
//! loop stays scalar, and takes about twenty times as long.
//!
//! Each fact is about a key that this loop makes, and two integers that it has cut the keys
//! to. None rests on where those integers came from, or on anything that the body does.
#![allow(unsafe_code)]

use std::ops::Range;

use super::constants::Flag;
use super::unrolled::unrolled;
use crate::facts::assume;
use crate::key::discrete::Discrete;
use crate::limits::LONGEST_OFFSET;
use crate::shape::line::Line;
use crate::shape::{Direction, Shape};

/// The most that a stencil's offsets reach, counted along the loops' directions.
#[derive(Clone, Copy)]
pub struct Margins {
    pub x_back: usize,
    pub y_back: usize,
    pub y_ahead: usize,
}

/// Ranges that are written beside the body, where the optimiser can match their ends with the
/// body's own comparisons. They only decide which of two loops a cell goes to.
///
/// If the body reads through pointers, a call from a cell at the edge makes the optimiser
/// forget what those held, so the hints are taken anew just before the loop.
pub struct Hints<P, const FAR: bool> {
    /// The keys' own ranges, which base cases test.
    pub ranges: P,
    /// The bounds of the slices that the keys index.
    pub slices: P,
    pub through_pointers: Flag<FAR>,
}

/// Has all that follows load anew. The optimiser would else carry earlier loads this far, those of
/// the hints apart from those of the body, and not see that they are equal.
#[inline(always)]
pub(crate) fn forget_memory() {
    std::hint::black_box(());
}

/// Cells of front `t`: for each `y` of `ys`, the one with the ranks `(t - y, y)` on an anti-diagonal,
/// and `(t, y)` in a row.
#[derive(Clone)]
pub(crate) struct FrontPart {
    pub(crate) is_diagonal: bool,
    pub(crate) t: usize,
    pub(crate) ys: Range<usize>,
}

impl FrontPart {
    #[inline(always)]
    pub(crate) fn x_at(&self, y: usize) -> usize {
        if self.is_diagonal { self.t - y } else { self.t }
    }

    /// Leaves only the cells whose ranks lie in both ranges.
    #[inline(always)]
    fn cut_to(&mut self, xs: Range<usize>, ys: Range<usize>) {
        let mut left = ys;
        if self.is_diagonal {
            let after = self.t.saturating_add(1);
            left = left.start.max(after.saturating_sub(xs.end))
                ..left.end.min(after.saturating_sub(xs.start));
        } else if !xs.contains(&self.t) {
            left = 0..0;
        }
        self.ys = overlap(self.ys.clone(), left);
    }
}

/// The keys at least `below` steps above `start`, and at least `above` steps below `end`.
#[derive(Clone, Copy)]
struct Interior<T> {
    start: T,
    end: T,
    below: usize,
    above: usize,
}

impl<T: Discrete> Interior<T> {
    /// `back` and `ahead` count along the line's direction.
    #[inline(always)]
    fn inside<D: Direction>(line: &Line<T, D>, back: usize, ahead: usize) -> Self {
        let (below, above) = if D::DOWN { (ahead, back) } else { (back, ahead) };
        Interior {
            start: line.start,
            end: line.end,
            below,
            above: above + usize::from(!line.closed),
        }
    }

    /// The ranks of the keys of `axis` that it holds.
    #[inline(always)]
    fn ranks_on<D: Direction>(self, axis: &Line<T, D>) -> Range<usize> {
        let Interior { start, end, below, above } = self;
        if start > end || end.gap(start) < below.saturating_add(above) {
            return 0..0;
        }
        let (low, high, origin) = (start.plus(below), end.minus(above), axis.key_at(0));
        let (near, far) = if D::DOWN { (high, low) } else { (low, high) };
        let rank = |key| Line::<T, D>::rank(origin, key);
        let first = if Line::<T, D>::is_past(origin, near) { rank(near) } else { 0 };
        let after =
            if Line::<T, D>::is_past(far, origin) { 0 } else { rank(far).saturating_add(1) };
        first..after.min(axis.cells())
    }

    /// States it in the comparisons that base cases and bounds checks make.
    ///
    /// # Safety
    /// It must hold `key`.
    #[inline(always)]
    unsafe fn assume_holds(self, key: T) {
        unrolled::<{ LONGEST_OFFSET + 1 }>(
            #[inline(always)]
            |moved| {
                // SAFETY: `key - moved - 1` is at least `start` if `moved < below`, and `key + moved + 1`
                // at most `end` if `moved < above`, so nothing wraps.
                unsafe {
                    assume(moved >= self.below || key.minus(moved) != self.start);
                    assume(moved >= self.below || key.minus(moved + 1) < self.end);
                    assume(moved >= self.above || key.plus(moved) < self.end);
                }
            },
        );
    }
}

/// The cells of a plane that keep the margins from the ends of both hints.
pub(crate) struct Inside<X, DX, Y, DY> {
    plane: (Line<X, DX>, Line<Y, DY>),
    xs: [Interior<X>; 2],
    ys: [Interior<Y>; 2],
    ranks: [Range<usize>; 2],
}

/// Those of them that lie in a part of a front.
pub(crate) struct InteriorCells<'a, X, DX, Y, DY> {
    inside: &'a Inside<X, DX, Y, DY>,
    pub(crate) cells: FrontPart,
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction> Inside<X, DX, Y, DY> {
    #[allow(clippy::type_complexity)]
    #[inline(always)]
    pub(crate) fn new<const FAR: bool>(
        plane: (Line<X, DX>, Line<Y, DY>),
        Hints { ranges, slices, .. }: &Hints<(Line<X, DX>, Line<Y, DY>), FAR>,
        Margins { x_back, y_back, y_ahead }: Margins,
    ) -> Self {
        let xs = [Interior::inside(&ranges.0, x_back, 0), Interior::inside(&slices.0, x_back, 0)];
        let ys = [
            Interior::inside(&ranges.1, y_back, y_ahead),
            Interior::inside(&slices.1, y_back, y_ahead),
        ];
        let ranks = [
            overlap(xs[0].ranks_on(&plane.0), xs[1].ranks_on(&plane.0)),
            overlap(ys[0].ranks_on(&plane.1), ys[1].ranks_on(&plane.1)),
        ];
        Inside { plane, xs, ys, ranks }
    }

    /// Leaves only the cells with these ranks, if it has them all. Returns whether it has.
    #[inline(always)]
    pub(crate) fn cut_to(&mut self, xs: Range<usize>, ys: Range<usize>) -> bool {
        let holds = |own: &Range<usize>, part: &Range<usize>| {
            own.start <= part.start && part.end <= own.end
        };
        let has_all = holds(&self.ranks[0], &xs) && holds(&self.ranks[1], &ys);
        if has_all {
            self.ranks = [xs, ys];
        }
        has_all
    }

    #[inline(always)]
    pub(crate) fn row(&self, t: usize) -> Option<InteriorCells<'_, X, DX, Y, DY>> {
        let cells = FrontPart { is_diagonal: false, t, ys: self.ranks[1].clone() };
        self.ranks[0].contains(&t).then_some(InteriorCells { inside: self, cells })
    }

    #[inline(always)]
    pub(crate) fn cells_of(&self, mut cells: FrontPart) -> InteriorCells<'_, X, DX, Y, DY> {
        cells.cut_to(self.ranks[0].clone(), self.ranks[1].clone());
        InteriorCells { inside: self, cells }
    }
}

#[inline(always)]
fn overlap(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction> InteriorCells<'_, X, DX, Y, DY> {
    /// Calls `each` with the place and the key of each cell, for as long as it returns true.
    /// Returns whether it always did. `len` is their number, as the caller's slices were cut to it.
    #[inline(always)]
    pub(crate) fn each_cell(
        &self,
        len: usize,
        mut each: impl FnMut(usize, (X, Y)) -> bool,
    ) -> bool {
        let InteriorCells { inside: Inside { plane, xs, ys, .. }, cells } = self;
        assert!(len <= cells.ys.len());
        for at in 0..len {
            let rank = cells.ys.start + at;
            let (x, y) = (plane.0.key_at(cells.x_at(rank)), plane.1.key_at(rank));
            // SAFETY: `Inside` cut both ranks to those of each interior. A line's keys are in order
            // of rank, and an interior has no gaps.
            unsafe {
                xs[0].assume_holds(x);
                xs[1].assume_holds(x);
                ys[0].assume_holds(y);
                ys[1].assume_holds(y);
            }
            if !each(at, (x, y)) {
                return false;
            }
        }
        true
    }
}
