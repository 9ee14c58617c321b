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
    pub(crate) hull: Hull<P>,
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
    pub(crate) received: std::vec::IntoIter<V>,
    pub(crate) to_send: Vec<V>,
    /// The cells that were last asked for, if they had to be gathered from planes.
    gathered: Vec<V>,
}

impl<'a, P: Planar> Diagonals<'a, P> {
    pub(crate) fn up_to(shape: &'a P, cell: usize, border: usize) -> Self {
        let (hull, first, (x, y)) = (shape.hull(), shape.key_at(0), shape.key_at(cell));
        let xs = hull.0.rank_of(first.0)..hull.0.rank_of(x) + 1;
        Diagonals { shape, hull, xs, width: hull.1.rank_of(y) + 1, border }
    }

    /// `None` if an anti-diagonal could leave the shape and enter it again.
    pub(crate) fn if_convex(self) -> Option<Self> {
        let follows = |x: usize| {
            let (before, row) = (self.row(x - 1), self.row(x));
            !row.is_empty() && row.start + 1 >= before.start && row.end + 1 >= before.end
        };
        (!P::RAGGED || (self.xs.start + 1..self.xs.end).all(follows)).then_some(self)
    }

    #[inline]
    pub(crate) fn row(&self, x: usize) -> Range<usize> {
        self.shape.row_in(&self.hull, x)
    }

    /// The front that ends with the sweep's first value.
    #[inline]
    pub(crate) fn first_front(&self) -> usize {
        self.xs.start + self.row(self.xs.start).start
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
        Strip {
            ys,
            fronts,
            ts,
            rows: start..start,
            received: Vec::new().into_iter(),
            to_send: Vec::new(),
            gathered: Vec::new(),
        }
    }

    /// Fills the strip's fronts before `until`. Returns false if a cell was lost.
    pub(crate) fn fill_strip<V: Clone, const DEPTH: usize>(
        &self,
        worker: &Worker<'_, P, V>,
        strip: &mut Strip<'_, V, DEPTH>,
        until: usize,
        extend: &Extension<'_, P, V, DEPTH>,
    ) -> bool {
        let Strip { ys, fronts, ts, rows, received, to_send, .. } = strip;
        let (Range { start: first, end: last }, row) = (self.xs.clone(), |x| self.row(x));
        let (origin, first_front) = (fronts.origin, self.first_front());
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
            (origin..ys.start).zip(&mut *received).for_each(|(y, cell)| fronts.set_cell(y, cell));
            // The first front ends with the sweep's first value, which is in place already.
            let own = start.max(ys.start).min(end)..if t == first_front {
                end.min(t - first)
            } else {
                end
            };
            fronts.newest.known = start..own.start;
            extend(fronts, worker, &self.hull, (t, own.clone()));
            if fronts.grant_planes() {
                extend(fronts, worker, &self.hull, (t, own.clone()));
            }
            if fronts.newest.known.end < own.end {
                return false;
            }
            if own.end < end {
                // Planes do not keep the padding in place.
                fronts.set_cell(own.end, worker.first_value.clone());
            }
            fronts.newest.known.end = end;
            worker.pace.spend(own.len());
            if ys.end < self.width && t + self.border >= ys.end {
                if let Some(planes) = fronts.planes() {
                    let border = ys.end - self.border - origin..ys.end - origin;
                    (planes.gather)(fronts.newest.values, border, to_send);
                    continue;
                }
                to_send.extend_from_slice(&fronts.newest.values[ys.end - self.border - origin..]);
            }
        }
        true
    }
}

impl<V: Clone, const DEPTH: usize> Strip<'_, V, DEPTH> {
    /// The last cell of the latest front.
    pub(crate) fn corner(&mut self) -> &[V] {
        self.newest_at(self.ys.end - 1..self.ys.end)
    }

    /// The `y` of the latest front's known cells.
    pub(crate) fn known(&self) -> Range<usize> {
        self.fronts.newest.known.clone()
    }

    /// Some of those cells, which must be at least one.
    pub(crate) fn newest_at(&mut self, ys: Range<usize>) -> &[V] {
        let (front, origin) = (&*self.fronts.newest.values, self.fronts.origin);
        let part = ys.start - origin..ys.end - origin;
        let Some(planes) = self.fronts.planes() else { return &front[part] };
        self.gathered.clear();
        (planes.gather)(front, part, &mut self.gathered);
        &self.gathered
    }

    /// Skips to front `first`. `earlier` has what is known of the fronts just before: each one's
    /// number and first `y`, and its values.
    pub(crate) fn resume_at<'v>(
        &mut self,
        first: usize,
        earlier: impl Iterator<Item = ((usize, usize), &'v [V])>,
    ) where
        V: 'v,
    {
        let mut earlier = earlier.peekable();
        for t in first.saturating_sub(DEPTH)..first {
            self.fronts.turn();
            if let Some(((_, y), values)) = earlier.next_if(|&((front, _), _)| front == t) {
                if y < self.ys.end {
                    self.fronts.restore(y, &values[..values.len().min(self.ys.end - y)]);
                }
                // No row above these crosses a later front.
                let top = t + 1 - (y + values.len());
                self.rows = top..top;
            }
        }
        self.ts.start = first;
    }
}
