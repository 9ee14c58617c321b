//! One front of a stencil. Each offset reads a slice of an earlier front, in step with the output,
//! which is the form that vectorises.

use crate::frames::Caller;
use crate::key::discrete::Discrete;
use crate::shape::line::{Line, Plane};
use crate::shape::{Direction, Shape};
use crate::sweep::machine::interior::{Hints, Margins, Stretch, each_interior_cell};
use crate::sweep::machine::unrolled::unrolled;
use crate::sweep::reader::{Calls, Careful, Reader};
use crate::sweep::recovery::TopDown;

/// How far back a call reaches along each loop. Only rows may reach forward along `y`.
#[derive(Clone, Copy)]
pub struct Offset {
    pub x: usize,
    pub y: isize,
}

/// The cell at an offset.
struct Neighbour<'a, K, V> {
    key: K,
    /// `None` outside the ranges.
    value: Option<&'a V>,
}

pub struct Neighbours<'a, K, V, const N: usize>([Neighbour<'a, K, V>; N]);

impl<X: Discrete, Y: Discrete, V: Clone, const N: usize> Reader for Neighbours<'_, (X, Y), V, N> {
    type Key = (X, Y);
    type Value = V;

    #[inline(always)]
    fn held(&self, key: &(X, Y)) -> Option<&V> {
        let mut found = None;
        unrolled::<N>(
            #[inline(always)]
            |n| {
                let near = &self.0[n];
                if near.key.0 == key.0 && near.key.1 == key.1 {
                    found = near.value;
                }
            },
        );
        found
    }
}

impl<K: Copy, V> Copy for Neighbour<'_, K, V> {}

impl<K: Copy, V> Clone for Neighbour<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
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
    pub(super) plane: &'a Plane<X, DX, Y, DY>,
    pub(super) top_down: TopDown<'a, (X, Y), V>,
    pub(super) cells: Stretch,
    /// The `y` of place 0 in `earlier` and `out`.
    pub(super) origin: usize,
    /// The nearest first.
    pub(super) earlier: &'a [Vec<V>],
    pub(super) out: &'a mut [V],
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone, const SKEW: usize>
    Front<'_, X, DX, Y, DY, V, SKEW>
{
    #[inline(always)]
    pub fn axes(&self) -> Plane<X, DX, Y, DY> {
        *self.plane
    }

    #[inline(always)]
    pub fn fill<const N: usize>(
        self,
        offsets: [Offset; N],
        margins: Margins,
        hints: &Hints<Plane<X, DX, Y, DY>>,
        body: impl Fn(&Careful<'_, Neighbours<'_, (X, Y), V, N>>, Caller<'_>, (X, Y)) -> V,
    ) {
        let Front { plane, top_down, cells: Stretch { t, ys }, origin, earlier, out } = self;

        // The interior cells, whose neighbours all lie in the ranges.
        let Margins { x_back, y_back, y_ahead } = margins;
        let x_limit =
            if SKEW == 0 && t >= x_back { usize::MAX } else { (t + 1).saturating_sub(x_back) };
        let first = ys.start.max(y_back).min(ys.end);
        let last = ys.end.min(plane.1.cells().saturating_sub(y_ahead)).min(x_limit);
        let mut filled = 0;
        if first < last {
            let (len, start) = (last - first, first - origin);
            let (interior, mut sources) = (&mut out[start..][..len], [&[][..]; N]);
            unrolled::<N>(
                #[inline(always)]
                |n| {
                    let front = &earlier[Self::fronts_back(offsets[n]) - 1];
                    sources[n] = &front[start.wrapping_add_signed(-offsets[n].y)..][..len];
                },
            );
            let is_filled = each_interior_cell::<X, DX, Y, DY, SKEW>(
                plane,
                hints,
                margins,
                Stretch { t, ys: first..last },
                #[inline(always)]
                |at, key| {
                    let mut cells = [Neighbour { key, value: None }; N];
                    unrolled::<N>(
                        #[inline(always)]
                        |n| {
                            let key = Self::neighbour(key, offsets[n]);
                            cells[n] = Neighbour { key, value: Some(&sources[n][at]) };
                        },
                    );
                    interior[at] = body(&Calls { reader: Neighbours(cells), top_down }, None, key);
                },
            );
            filled = if is_filled { len } else { 0 };
        }

        // The rest, but for cell (0, 0): that is the sweep's first value, and in place already.
        for rest in 0..ys.len() - filled {
            let y = ys.start + rest + if ys.start + rest < first { 0 } else { filled };
            let x = t - SKEW * y;
            let key = (plane.0.key_at(x), plane.1.key_at(y));
            let mut cells = [Neighbour { key, value: None }; N];
            for n in 0..N {
                let y_near = y.wrapping_add_signed(-offsets[n].y);
                cells[n].key = Self::neighbour(key, offsets[n]);
                if x >= offsets[n].x && y_near < plane.1.cells() {
                    cells[n].value =
                        Some(&earlier[Self::fronts_back(offsets[n]) - 1][y_near - origin]);
                }
            }
            if x + y > 0 {
                out[y - origin] = body(&Calls { reader: Neighbours(cells), top_down }, None, key);
            }
        }
    }

    #[inline(always)]
    fn fronts_back(offset: Offset) -> usize {
        offset.x + SKEW * offset.y.unsigned_abs()
    }

    #[inline(always)]
    fn neighbour((x, y): (X, Y), offset: Offset) -> (X, Y) {
        let x = Line::<X, DX>::stepped_back(x, 0isize.wrapping_add_unsigned(offset.x));
        (x, Line::<Y, DY>::stepped_back(y, offset.y))
    }
}
