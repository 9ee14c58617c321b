//! The loop over a front's inner cells, which tells the optimiser that their keys are clear of
//! the ranges' ends. It can then drop the body's base cases and bounds checks; without that the
//! loop stays scalar, and takes about twenty times as long.
//!
//! Each fact is about a key that this loop makes, and two integers that it has checked the keys
//! against. None rests on where those integers came from, or on anything that the body does.
#![allow(unsafe_code)]

use std::ops::Range;

use super::stencil::Plane;
use crate::key::discrete::Discrete;
use crate::shape::line::Line;
use crate::shape::{Direction, Shape};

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
        unrolled::<5>(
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

/// `for n in 0..N`, for `N` up to 12, with no loop. The optimiser unrolls loops too late for the
/// comparisons in them to fold, and deletes one that holds nothing but facts.
#[inline(always)]
pub(super) fn unrolled<const N: usize>(mut each: impl FnMut(usize)) {
    macro_rules! steps {
        ($($n:literal)*) => { $(if $n < N { each($n) })* };
    }
    steps!(0 1 2 3 4 5 6 7 8 9 10 11);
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

/// Calls `each` with the place in `ys` and the key of those cells of front `t`, if they all keep
/// the `margins` from the ends of both `hints`. Otherwise it calls nothing, and returns false.
#[inline(always)]
pub(super) fn each_inner<
    X: Discrete,
    DX: Direction,
    Y: Discrete,
    DY: Direction,
    const SKEW: usize,
>(
    plane: &Plane<X, DX, Y, DY>,
    [own, data]: &[Plane<X, DX, Y, DY>; 2],
    [x_back, y_back, y_ahead]: [usize; 3],
    (t, ys): (usize, Range<usize>),
    mut each: impl FnMut(usize, (X, Y)),
) -> bool {
    let last = ys.end.wrapping_sub(1);
    if ys.is_empty() || SKEW > 1 || SKEW * last > t {
        return false;
    }
    let (x_ranks, y_ranks) = ([t - SKEW * ys.start, t - SKEW * last], [ys.start, last]);
    let (xa, xb) = (Interior::inside(&own.0, x_back, 0), Interior::inside(&data.0, x_back, 0));
    let (ya, yb) =
        (Interior::inside(&own.1, y_back, y_ahead), Interior::inside(&data.1, y_back, y_ahead));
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
