//! Which cells lie on which front.

use std::ops::Range;

/// Some consecutive cells of a plane, to be found front by front.
pub(crate) struct CellsByFront<const SKEW: usize> {
    cells: Range<usize>,
    xs: Range<usize>,
    width: usize,
}

impl<const SKEW: usize> CellsByFront<SKEW> {
    pub(crate) fn new(cells: Range<usize>, width: usize) -> Self {
        CellsByFront { xs: cells.start / width..cells.end.div_ceil(width), cells, width }
    }

    /// The cells of front `t` that share a row with these.
    #[inline]
    pub(crate) fn in_rows(&self, t: usize) -> Range<usize> {
        if SKEW == 0 {
            return 0..if self.xs.contains(&t) { self.width } else { 0 };
        }
        (t + 1).saturating_sub(self.xs.end)..self.width.min((t + 1).saturating_sub(self.xs.start))
    }

    /// Calls `each` with the number and the `y` of those of these cells that front `t` has in `ys`.
    #[inline]
    pub(crate) fn each_on_front(
        &self,
        t: usize,
        ys: Range<usize>,
        mut each: impl FnMut(usize, usize),
    ) {
        let in_rows = self.in_rows(t);
        for y in in_rows.start.max(ys.start)..in_rows.end.min(ys.end) {
            let cell = (t - SKEW * y) * self.width + y;
            if self.cells.contains(&cell) {
                each(cell, y);
            }
        }
    }
}
