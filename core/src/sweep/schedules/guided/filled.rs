//! Every cell so far, for a schedule that goes on past those that it poisons or leaves out.

use std::ops::Range;

use crate::shape::Shape;
use crate::sweep::buffer::Buffer;
use crate::sweep::calls::Reader;
use crate::sweep::sink::Mark;

/// The cells before some cell.
pub struct FilledCells<'a, S, V> {
    shape: &'a S,
    values: &'a [V],
    marks: &'a [Mark],
}

impl<S: Shape, V: Clone> Reader<S::Key, V> for FilledCells<'_, S, V> {
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        let cell = self.shape.locate(key)?;
        self.values
            .get(cell)
            .filter(|_| self.marks.get(cell).is_none_or(|&mark| mark == 0))
            .map(pick)
    }
}

impl<V: Clone> Buffer<V> {
    /// Unless it is `MARKED`, no cell may be poisoned.
    #[inline(always)]
    pub(super) fn before<'a, S, const MARKED: bool>(
        &'a self,
        shape: &'a S,
        cell: usize,
    ) -> FilledCells<'a, S, V> {
        FilledCells {
            shape,
            values: &self.values[..cell],
            marks: if MARKED { &self.marks } else { &[] },
        }
    }

    /// Cells are poisoned in order.
    #[inline]
    pub(super) fn poison(&mut self, cells: Range<usize>) {
        if !cells.is_empty() {
            self.marks.resize(cells.start, 0);
            self.marks.resize(cells.end, 1);
        }
    }
}
