//! The loop over a front's interior cells, which tells the optimiser that their keys are clear of
//! the ranges' ends. It can then drop the body's base cases and bounds checks; without that the
//! loop stays scalar, and takes about twenty times as long.
//!
//! Each fact is about a key that this loop makes, and two integers that it has checked the keys
//! against. None rests on where those integers came from, or on anything that the body does.
#![allow(unsafe_code)]

use std::ops::Range;

use super::unrolled::unrolled;
use crate::key::discrete::Discrete;
use crate::limits::LONGEST_OFFSET;
use crate::shape::line::{Line, Plane};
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
pub struct Hints<P> {
    /// The keys' own ranges, which base cases test.
    pub ranges: P,
    /// The bounds of the slices that the keys index.
    pub slices: P,
}

/// Cells of front `t`: those with the ranks `(t - SKEW * y, y)` for each `y` of `ys`.
pub(crate) struct Stretch {
    pub(crate) t: usize,
    pub(crate) ys: Range<usize>,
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

    /// Whether it holds the keys of `axis` at both ranks, and so those at every rank between.
    #[inline(always)]
    fn spans<D: Direction>(self, axis: &Line<T, D>, ranks: [usize; 2]) -> bool {
        let Interior { start, end, below, above } = self;
        let (a, b) = (axis.key_at(ranks[0]), axis.key_at(ranks[1]));
        let (low, high) = (a.min(b), a.max(b));
        ranks[0].max(ranks[1]) < axis.cells()
            && (start <= low && low.gap(start) >= below)
            && (high <= end && end.gap(high) >= above)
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

/// # Safety
/// `fact` must be true.
#[inline(always)]
unsafe fn assume(fact: bool) {
    if !fact {
        // SAFETY: the caller rules it out.
        unsafe { std::hint::unreachable_unchecked() }
    }
}

/// Calls `each` with the place and the key of each cell of the stretch, if they all keep the margins
/// from the ends of both hints. Otherwise it calls nothing, and returns false.
#[inline(always)]
pub(crate) fn each_interior_cell<
    X: Discrete,
    DX: Direction,
    Y: Discrete,
    DY: Direction,
    const SKEW: usize,
>(
    plane: &Plane<X, DX, Y, DY>,
    Hints { ranges, slices }: &Hints<Plane<X, DX, Y, DY>>,
    Margins { x_back, y_back, y_ahead }: Margins,
    Stretch { t, ys }: Stretch,
    mut each: impl FnMut(usize, (X, Y)),
) -> bool {
    let last = ys.end.wrapping_sub(1);
    if ys.is_empty() || SKEW > 1 || SKEW * last > t {
        return false;
    }
    let (x_ranks, y_ranks) = ([t - SKEW * ys.start, t - SKEW * last], [ys.start, last]);
    let (xa, xb) = (Interior::inside(&ranges.0, x_back, 0), Interior::inside(&slices.0, x_back, 0));
    let (ya, yb) = (
        Interior::inside(&ranges.1, y_back, y_ahead),
        Interior::inside(&slices.1, y_back, y_ahead),
    );
    if !(xa.spans(&plane.0, x_ranks)
        && xb.spans(&plane.0, x_ranks)
        && ya.spans(&plane.1, y_ranks)
        && yb.spans(&plane.1, y_ranks))
    {
        return false;
    }
    for at in 0..ys.end - ys.start {
        let (x, y) = (plane.0.key_at(t - SKEW * (ys.start + at)), plane.1.key_at(ys.start + at));
        // SAFETY: each rank lies between the two that were checked. A line's keys are in order of
        // rank, and an interior has no gaps.
        unsafe {
            xa.assume_holds(x);
            xb.assume_holds(x);
            ya.assume_holds(y);
            yb.assume_holds(y);
        }
        each(at, (x, y));
    }
    true
}
