//! Two keys, and calls at constant offsets: sweeps *fronts* of cells that do not read each other.
//!
//! With `x` and `y` the ranks of the two keys, front `t` holds the cells where `x + SKEW * y = t`,
//! indexed by `y`: rows if `SKEW` is 0, anti-diagonals if it is 1. Each offset then reads a slice
//! of an earlier front, in step with the output, which is the form that vectorises.

use std::ops::Range;

use super::Sweep;
use super::inner::{each_inner, unrolled};
use super::simd::Level;
use super::unplanned::unplanned;
use crate::caller::Caller;
use crate::key::discrete::Discrete;
use crate::shape::line::Line;
use crate::shape::{Direction, Shape};

/// How far back a call reaches along `x` and along `y`. Only rows may reach forward along `y`.
type Offset = (usize, isize);

pub(super) type Plane<X, DX, Y, DY> = (Line<X, DX>, Line<Y, DY>);

pub struct Neighbours<'a, X, Y, V, const N: usize> {
    /// The key at each offset, and its value if it lies in the ranges.
    cells: [((X, Y), Option<&'a V>); N],
    top_down: &'a dyn Fn((X, Y)) -> V,
}

impl<X: Discrete, Y: Discrete, V: Clone, const N: usize> Neighbours<'_, X, Y, V, N> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: (X, Y)) -> V {
        let mut found = None;
        unrolled::<N>(
            #[inline(always)]
            |n| {
                let (near, value) = self.cells[n];
                if near.0 == key.0 && near.1 == key.1 {
                    found = value;
                }
            },
        );
        match found {
            Some(value) => value.clone(),
            None => unplanned::<false, _, _>(self.top_down, key),
        }
    }
}

/// The latest fronts, or of each the part from `y = origin` on.
pub(super) struct Fronts<V> {
    pub(super) origin: usize,
    /// The nearest first.
    pub(super) earlier: Vec<Vec<V>>,
    pub(super) newest: Vec<V>,
}

/// The cells of front `t`.
pub(super) fn front_cells<const SKEW: usize>(
    t: usize,
    height: usize,
    width: usize,
) -> Range<usize> {
    if SKEW == 0 { 0..width } else { (t + 1).saturating_sub(height)..width.min(t + 1) }
}

impl<T: Discrete, D: Direction> Line<T, D> {
    #[inline(always)]
    fn stepped_back(key: T, steps: isize) -> T {
        let distance = steps.unsigned_abs();
        if D::DOWN == (steps > 0) { key.plus(distance) } else { key.minus(distance) }
    }
}

/// Cells of one front, for the expansion's closure to [`fill`](Front::fill).
pub struct Front<'a, X, DX, Y, DY, V, const SKEW: usize> {
    plane: &'a Plane<X, DX, Y, DY>,
    top_down: &'a dyn Fn((X, Y)) -> V,
    t: usize,
    ys: Range<usize>,
    origin: usize,
    earlier: &'a [Vec<V>],
    out: &'a mut [V],
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone, const SKEW: usize>
    Front<'_, X, DX, Y, DY, V, SKEW>
{
    #[inline(always)]
    pub fn axes(&self) -> Plane<X, DX, Y, DY> {
        *self.plane
    }

    /// `margins` are the most that an offset reaches back along `x`, back along `y` and forward
    /// along `y`.
    ///
    /// `hints` are ranges written beside the body, where the optimiser can match their ends with
    /// its base cases and bounds checks. They only decide which of two loops a cell goes to.
    #[inline(always)]
    pub fn fill<const N: usize, G>(
        self,
        offsets: [Offset; N],
        margins: [usize; 3],
        hints: &[Plane<X, DX, Y, DY>; 2],
        body: G,
    ) where
        G: Fn(&Neighbours<'_, X, Y, V, N>, Caller<'_>, (X, Y)) -> V,
    {
        let Front { plane, top_down, t, ys, origin, earlier, out } = self;

        // The inner cells, whose neighbours all lie in the ranges.
        let [x_back, y_back, y_ahead] = margins;
        let x_limit =
            if SKEW == 0 && t >= x_back { usize::MAX } else { (t + 1).saturating_sub(x_back) };
        let first = ys.start.max(y_back).min(ys.end);
        let last = ys.end.min(plane.1.cells().saturating_sub(y_ahead)).min(x_limit);
        let mut filled = 0;
        if first < last {
            let (len, start) = (last - first, first - origin);
            let (inner, mut sources) = (&mut out[start..][..len], [&[][..]; N]);
            unrolled::<N>(
                #[inline(always)]
                |n| {
                    let front = &earlier[Self::fronts_back(offsets[n]) - 1];
                    sources[n] = &front[start.wrapping_add_signed(-offsets[n].1)..][..len];
                },
            );
            let is_filled = each_inner::<X, DX, Y, DY, SKEW>(
                plane,
                hints,
                margins,
                (t, first..last),
                #[inline(always)]
                |at, key| {
                    let mut cells = [(key, None); N];
                    unrolled::<N>(
                        #[inline(always)]
                        |n| cells[n] = (Self::neighbour(key, offsets[n]), Some(&sources[n][at])),
                    );
                    inner[at] = body(&Neighbours { cells, top_down }, None, key);
                },
            );
            filled = if is_filled { len } else { 0 };
        }

        // The rest, but for cell (0, 0): that is the sweep's first value, and in place already.
        for rest in 0..ys.len() - filled {
            let y = ys.start + rest + if ys.start + rest < first { 0 } else { filled };
            let (x, mut cells) = (t - SKEW * y, [((X::zero(), Y::zero()), None); N]);
            let key = (plane.0.key_at(x), plane.1.key_at(y));
            for n in 0..N {
                let y_near = y.wrapping_add_signed(-offsets[n].1);
                cells[n].0 = Self::neighbour(key, offsets[n]);
                if x >= offsets[n].0 && y_near < plane.1.cells() {
                    cells[n].1 = Some(&earlier[Self::fronts_back(offsets[n]) - 1][y_near - origin]);
                }
            }
            if x + y > 0 {
                out[y - origin] = body(&Neighbours { cells, top_down }, None, key);
            }
        }
    }

    #[inline(always)]
    fn fronts_back((dx, dy): Offset) -> usize {
        dx + SKEW * dy.unsigned_abs()
    }

    #[inline(always)]
    fn neighbour((x, y): (X, Y), (dx, dy): Offset) -> (X, Y) {
        let x = Line::<X, DX>::stepped_back(x, 0isize.wrapping_add_unsigned(dx));
        (x, Line::<Y, DY>::stepped_back(y, dy))
    }
}

impl<V> Fronts<V> {
    /// Has `fill` compute the cells `ys` of front `t`, as the newest.
    #[inline(always)]
    pub(super) fn compute_front<X, DX, Y, DY, const SKEW: usize>(
        &mut self,
        (level, plane): (Level, &Plane<X, DX, Y, DY>),
        top_down: &dyn Fn((X, Y)) -> V,
        t: usize,
        ys: Range<usize>,
        fill: &impl Fn(Front<'_, X, DX, Y, DY, V, SKEW>),
    ) {
        let (origin, earlier) = (self.origin, &self.earlier[..]);
        level.run(
            plane,
            fill,
            &mut self.newest,
            #[inline(always)]
            move |plane, fill, out| fill(Front { plane, top_down, t, ys, origin, earlier, out }),
        );
    }

    pub(super) fn turn(&mut self) {
        for front in &mut self.earlier {
            std::mem::swap(front, &mut self.newest);
        }
    }
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone, F>
    Sweep<'_, Plane<X, DX, Y, DY>, V, F>
{
    /// Calls reach `depth` fronts back. For a plain call: the table gets only that call's result.
    pub fn stencil<const SKEW: usize, G>(&self, depth: usize, fill: G)
    where
        G: Fn(Front<'_, X, DX, Y, DY, V, SKEW>),
    {
        let plane = &self.table.shape;
        let (height, width) = (plane.0.cells(), plane.1.cells());
        let mut fronts = self.new_fronts(depth, 0..width, &self.first_value());
        let root = self.root.map(|root| (root, root / width + SKEW * (root % width)));
        for t in 0..height + SKEW * (width - 1) {
            let ys = front_cells::<SKEW>(t, height, width);
            fronts.compute_front((self.level, plane), self.top_down, t, ys, &fill);
            if let Some((root, _)) = root.filter(|root| root.1 == t) {
                self.store(root, &fronts.newest[root % width]);
            }
            fronts.turn();
        }
    }

    pub(super) fn new_fronts(&self, depth: usize, ys: Range<usize>, padding: &V) -> Fronts<V> {
        let front = || {
            let mut front = Vec::new();
            self.pad(&mut front, ys.len(), padding);
            front
        };
        Fronts { origin: ys.start, earlier: (0..depth).map(|_| front()).collect(), newest: front() }
    }
}
