//! The box of keys that a learned array has cells for. A side may lean, so that a band along a diagonal is compact too.

use std::cell::Cell;
use std::ops::Range;

use crate::facts::rarely;
use crate::key::point::Point;
use crate::limits::LONGEST_TUPLE;

/// Keys with more stay in the hash table.
pub(super) const MOST_AXES: usize = LONGEST_TUPLE;

pub(super) type Coordinates = [i64; MOST_AXES];

/// The places along one axis.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Span {
    low: i64,
    len: usize,
    /// A key's place is its coordinate, less this many times the one before.
    pub(super) slope: i64,
}

impl Span {
    pub(super) fn empty(slope: i64) -> Self {
        Span { low: 0, len: 0, slope }
    }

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
        low =
            low.max(if least >= 0 && start >= 0 && self.slope == 0 { 0 } else { i64::MIN.into() });
        end = end.min(i128::from(i64::MAX) + 1);
        Some(Span { low: low.try_into().ok()?, len: (end - low).try_into().ok()?, ..self })
    }

    #[inline(always)]
    pub(super) fn place(self, before: i64, coordinate: i64) -> i64 {
        coordinate.wrapping_sub(before.wrapping_mul(self.slope))
    }

    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    fn rank(self, before: i64, coordinate: i64) -> Option<usize> {
        let rank = self.place(before, coordinate).wrapping_sub(self.low).cast_unsigned();
        if rank >= self.len as u64 {
            rarely();
            return None;
        }
        Some(rank as usize)
    }
}

/// Cells are numbered row by row. At first there are none.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Bounds(pub(super) [Cell<Span>; MOST_AXES]);

impl Bounds {
    #[inline(always)]
    pub(super) fn locate<K: Point>(&self, key: K) -> Option<usize> {
        let (mut spans, mut before, mut cell) = (self.0.iter(), 0, 0_usize);
        key.all_coordinates(&mut |coordinate| {
            let Some(span) = spans.next().map(Cell::get) else { return false };
            let Some(rank) = span.rank(before, coordinate) else { return false };
            (before, cell) = (coordinate, cell * span.len + rank);
            true
        })
        .then_some(cell)
    }

    pub(super) fn key_at<K: Point>(&self, cell: usize) -> K {
        let mut coordinates = self.coordinates(K::AXES, cell).into_iter();
        K::from_coordinates(&mut || coordinates.next().unwrap_or(0))
    }

    #[allow(clippy::cast_possible_wrap)]
    pub(super) fn coordinates(&self, axes: usize, mut cell: usize) -> Coordinates {
        let (mut coordinates, mut before) = ([0; MOST_AXES], 0_i64);
        for (place, span) in coordinates[..axes].iter_mut().zip(&self.0).rev() {
            *place = span.get().low + (cell % span.get().len) as i64;
            cell /= span.get().len;
        }
        for (place, span) in coordinates[..axes].iter_mut().zip(&self.0) {
            *place = place.wrapping_add(before.wrapping_mul(span.get().slope));
            before = *place;
        }
        coordinates
    }

    /// `None` if the number does not fit.
    pub(super) fn cells(&self, axes: usize) -> Option<usize> {
        self.0[..axes].iter().try_fold(1_usize, |cells, span| cells.checked_mul(span.get().len))
    }

    /// Cuts `cells` wherever a coordinate before the `inner` axes changes.
    pub(super) fn rows(
        &self,
        inner: Range<usize>,
        mut cells: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let together: usize = self.0[inner].iter().map(|span| span.get().len).product();
        std::iter::from_fn(move || {
            let start = Some(cells.start).filter(|&start| start < cells.end)?;
            cells.start = cells.end.min(start - start % together + together);
            Some(start..cells.start)
        })
    }

    /// Cuts `cells` into parts that stay together in the `new` bounds.
    pub(super) fn parts(
        &self,
        new: &Bounds,
        axes: usize,
        cells: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let changed = (0..axes).rfind(|&axis| self.0[axis] != new.0[axis]).unwrap_or(0);
        self.rows(changed..axes, cells)
    }

    /// Where `cell` lies in the `new` bounds, which must hold its key.
    pub(super) fn cell_in(&self, new: &Bounds, axes: usize, cell: usize) -> usize {
        let mut spans = self.coordinates(axes, cell).into_iter().zip(&new.0[..axes]);
        let found = spans.try_fold((0, 0), |(before, cell), (coordinate, span)| {
            Some((coordinate, cell * span.get().len + span.get().rank(before, coordinate)?))
        });
        found.expect("new bounds hold every state of the old").1
    }
}
