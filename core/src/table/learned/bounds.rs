//! The box of keys that a learned array has cells for.

use std::cell::Cell;
use std::ops::Range;

use crate::facts::rarely;
use crate::key::point::Point;
use crate::limits::LONGEST_TUPLE;

/// Keys with more stay in the hash table.
pub(super) const MOST_AXES: usize = LONGEST_TUPLE;

/// The coordinates along one axis. They do not wrap.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Span {
    pub(super) low: i64,
    pub(super) len: usize,
}

impl Span {
    /// With room for `least..=most` too. If that makes it longer, it grows by at least so many `eighths`, so that
    /// it does so only a logarithmic number of times. `None` if that does not fit.
    pub(super) fn widened(self, [least, most]: [i64; 2], eighths: usize) -> Option<Self> {
        let (start, len) = (i128::from(self.low), self.len as i128);
        let (mut low, mut end) = (i128::from(least), i128::from(most) + 1);
        if len > 0 {
            let step = len * eighths as i128 / 8;
            low = if low < start { low.min(start - step) } else { start };
            end = if end > start + len { end.max(start + len + step) } else { start + len };
        }
        // Keys that have never been negative are likely to stay so.
        low = low.max(if least >= 0 && start >= 0 { 0 } else { i64::MIN.into() });
        end = end.min(i128::from(i64::MAX) + 1);
        Some(Span { low: low.try_into().ok()?, len: (end - low).try_into().ok()? })
    }

    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    fn rank(self, coordinate: i64) -> Option<usize> {
        let rank = coordinate.wrapping_sub(self.low).cast_unsigned();
        if rank >= self.len as u64 {
            rarely();
            return None;
        }
        Some(rank as usize)
    }

    #[allow(clippy::cast_possible_wrap)]
    fn ranked(self, rank: usize) -> i64 {
        self.low + rank as i64
    }
}

/// Cells are numbered row by row. At first there are none.
#[derive(Clone, Default)]
pub(super) struct Bounds(pub(super) [Cell<Span>; MOST_AXES]);

impl Bounds {
    #[inline(always)]
    pub(super) fn locate<K: Point>(&self, key: K) -> Option<usize> {
        let (mut spans, mut cell) = (self.0.iter(), 0_usize);
        key.all_coordinates(&mut |coordinate| {
            let Some(span) = spans.next().map(Cell::get) else { return false };
            let Some(rank) = span.rank(coordinate) else { return false };
            cell = cell * span.len + rank;
            true
        })
        .then_some(cell)
    }

    pub(super) fn key_at<K: Point>(&self, cell: usize) -> K {
        let mut coordinates = self.coordinates(K::AXES, cell).into_iter();
        K::from_coordinates(&mut || coordinates.next().unwrap_or(0))
    }

    fn coordinates(&self, axes: usize, mut cell: usize) -> [i64; MOST_AXES] {
        let mut coordinates = [0; MOST_AXES];
        for (coordinate, span) in coordinates[..axes].iter_mut().zip(&self.0).rev() {
            *coordinate = span.get().ranked(cell % span.get().len);
            cell /= span.get().len;
        }
        coordinates
    }

    /// `None` if the number does not fit.
    pub(super) fn cells(&self, axes: usize) -> Option<usize> {
        self.0[..axes].iter().try_fold(1_usize, |cells, span| cells.checked_mul(span.get().len))
    }

    /// Cuts `cells` into the parts that stay together in the `wider` bounds, each with its first cell there.
    pub(super) fn parts_in<'a>(
        &'a self,
        wider: &'a Bounds,
        axes: usize,
        mut cells: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, usize)> + 'a {
        let changed = (0..axes).rfind(|&axis| self.0[axis] != wider.0[axis]).unwrap_or(0);
        let together: usize = self.0[changed..axes].iter().map(|span| span.get().len).product();
        std::iter::from_fn(move || {
            let start = Some(cells.start).filter(|&start| start < cells.end)?;
            cells.start = cells.end.min(start - start % together + together);
            let mut spans = self.coordinates(axes, start).into_iter().zip(&wider.0[..axes]);
            let to = spans.try_fold(0, |cell, (coordinate, span)| {
                Some(cell * span.get().len + span.get().rank(coordinate)?)
            });
            Some((start..cells.start, to.expect("wider bounds hold every old key")))
        })
    }
}
