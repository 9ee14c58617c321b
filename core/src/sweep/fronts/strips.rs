//! Anti-diagonals in strips, whoever runs them.
//!
//! The plane is cut into *strips* along `y`. A strip reads only itself and its *border*, the last
//! few cells of the strip before. So it can run on its own, with fronts that fit the nearest cache.

use std::ops::Range;

use super::buffers::{CACHE_LINE, Extension, Fronts};
use crate::shape::planar::{Hull, Planar};
use crate::sweep::run::Worker;

/// The anti-diagonals of a shape, up to the cell that is wanted.
pub(crate) struct Diagonals<'a, P: Planar> {
    shape: &'a P,
    hull: Hull<P>,
    /// The rows and the columns, of which the last meet in that cell.
    pub(crate) xs: Range<usize>,
    pub(crate) width: usize,
    /// How many cells back along `y` the calls reach.
    pub(crate) border: usize,
}

pub(crate) struct Strip<'a, V, const DEPTH: usize> {
    pub(crate) ys: Range<usize>,
    /// They begin with a copy of the border.
    fronts: Fronts<'a, V, DEPTH>,
    /// The fronts that are yet to be filled.
    pub(crate) ts: Range<usize>,
    /// The rows that cross the latest front.
    rows: Range<usize>,
    /// The border for each coming front, and the next strip's from each past one.
    pub(crate) received: Vec<V>,
    pub(crate) to_send: Vec<V>,
}

impl<'a, P: Planar> Diagonals<'a, P> {
    /// `None` if an anti-diagonal could leave the shape and enter it again.
    pub(crate) fn up_to(shape: &'a P, cell: usize, border: usize) -> Option<Self> {
        let (hull, first, (x, y)) = (shape.hull(), shape.key_at(0), shape.key_at(cell));
        let xs = hull.0.rank_of(first.0)..hull.0.rank_of(x) + 1;
        let follows = |x: usize| {
            let (before, row) = (shape.row_in(&hull, x - 1), shape.row_in(&hull, x));
            !row.is_empty() && row.start + 1 >= before.start && row.end + 1 >= before.end
        };
        let is_convex = !P::RAGGED || (xs.start + 1..xs.end).all(follows);
        is_convex.then_some(Diagonals { shape, hull, xs, width: hull.1.rank_of(y) + 1, border })
    }

    /// The values that a strip needs room for.
    pub(crate) fn room_for<const DEPTH: usize>(&self, strip_width: usize) -> usize {
        (strip_width + self.border + CACHE_LINE).saturating_mul(DEPTH + 1)
    }

    /// `room` must be padded. A strip but the last must be as wide as the border.
    pub(crate) fn strip_at<'b, V: Clone, const DEPTH: usize>(
        &self,
        ys: Range<usize>,
        room: &'b mut [V],
    ) -> Strip<'b, V, DEPTH> {
        let (ys, Range { start, end }) = (ys.start..ys.end.min(self.width), self.xs.clone());
        let fronts = Fronts::within(
            room,
            ys.start.saturating_sub(self.border)..ys.end,
            ys.start.min(self.border),
        );
        let ts = start + fronts.origin..end + ys.end - 1;
        Strip { ys, fronts, ts, rows: start..start, received: Vec::new(), to_send: Vec::new() }
    }

    /// Fills the strip's fronts before `until`. Returns false if a cell was lost.
    pub(crate) fn fill_strip<V: Clone, const DEPTH: usize>(
        &self,
        worker: &Worker<'_, P, V>,
        strip: &mut Strip<'_, V, DEPTH>,
        until: usize,
        extend: &Extension<'_, P, V, DEPTH>,
    ) -> bool {
        let Strip { ys, fronts, ts, rows, received, to_send } = strip;
        let (mut received, Range { start: first, end: last }) =
            (received.drain(..), self.xs.clone());
        let row = |x| self.shape.row_in(&self.hull, x);
        let (origin, first_front) = (fronts.origin, first + row(first).start);
        while ts.start < until.min(ts.end) {
            let t = ts.start;
            ts.start += 1;
            if P::RAGGED {
                while rows.end < last && rows.end + row(rows.end).start <= t {
                    rows.end += 1;
                }
                while rows.start < rows.end && rows.start + row(rows.start).end <= t {
                    rows.start += 1;
                }
            } else {
                *rows = 0..last.min(t + 1);
            }
            let end = (t + 1 - rows.start).min(ys.end);
            let start = (t + 1 - rows.end).max(origin).min(end);
            fronts.turn();
            let border = &mut fronts.newest.values[..ys.start - origin];
            border.iter_mut().zip(&mut received).for_each(|(cell, value)| *cell = value);
            // The first front ends with the sweep's first value, which is in place already.
            let own = start.max(ys.start).min(end)..if t == first_front {
                end.min(t - first)
            } else {
                end
            };
            fronts.newest.known = start..own.start;
            extend(fronts, worker, &self.hull, (t, own.clone()));
            if fronts.newest.known.end < own.end {
                return false;
            }
            fronts.newest.known.end = end;
            if ys.end < self.width && t + self.border >= ys.end {
                to_send.extend_from_slice(&fronts.newest.values[ys.end - self.border - origin..]);
            }
        }
        true
    }
}

impl<V, const DEPTH: usize> Strip<'_, V, DEPTH> {
    /// The last cell of the latest front.
    pub(crate) fn corner(&self) -> &V {
        &self.fronts.newest.values[self.ys.end - 1 - self.fronts.origin]
    }
}
