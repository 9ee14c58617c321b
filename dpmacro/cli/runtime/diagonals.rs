//! A plane by anti-diagonals, whose cells do not read each other. Each is a row of the shape, and a page of the sweep.

use std::ops::Range;

use crate::grid::Grid;
use crate::order::Order;
use crate::shape::Shape;
use crate::sweep::{Sweep, sweep};

/// A plane, and for each `x` the diagonals that it has a cell on. With the ranks `x` and `y`, a key lies on diagonal `x + y`, in place `x`.
pub struct Diagonals<X, Y, const RAGGED: bool>(pub Grid<X, Y, RAGGED>, Vec<Range<usize>>);

impl<X: Order, Y: Order + Copy, const RAGGED: bool> Grid<X, Y, RAGGED> {
	/// For calls that go `depth` diagonals back. If one has a gap, nothing is swept.
	pub fn diagonal_sweep<V>(self, depth: usize) -> Sweep<Diagonals<X, Y, RAGGED>, V> {
		let span =
			|x, keys: Y| self.inner.cell(&keys.row_from(0).0).filter(|_| keys.cells() > 0).map_or(usize::MAX..0, |y| x + y..x + y + keys.cells());
		let height = if self.outer.cells().saturating_mul(self.inner.cells()) < usize::MAX >> 8 { self.outer.cells() } else { 0 };
		let mut spans: Vec<_> = (0..height).map(|x| span(x, self.row(x).1)).collect();
		(1..height).for_each(|x| spans[x].end = spans[x].end.max(spans[x - 1].end));
		(1..height).rev().for_each(|x| spans[x - 1].start = spans[x - 1].start.min(spans[x].start));
		spans.truncate(height * usize::from(spans.iter().map(Range::len).sum::<usize>() == self.cells()));
		Sweep { depth, page_len: height.max(1), ..sweep(Diagonals(self, spans), 1) }
	}
}

impl<X: Order, Y: Order + Copy, const RAGGED: bool> Shape for Diagonals<X, Y, RAGGED> {
	type Key = (X::Key, Y::Key);

	fn cells(&self) -> usize {
		self.1.last().map_or(0, |span| span.end.saturating_mul(self.1.len()))
	}

	fn locate(&self, key: &Self::Key) -> Option<(usize, usize)> {
		let x = self.0.locate(key).and(self.0.outer.cell(&key.0)).filter(|&x| x < self.1.len())?;
		Some(((x + self.0.inner.cell(&key.1)?).wrapping_mul(self.1.len()), x))
	}

	fn row_from(&self, cell: usize) -> (Self::Key, usize) {
		let (diagonal, x) = (cell / self.1.len(), cell % self.1.len());
		((self.0.outer.row_from(x).0, self.0.inner.row_from(diagonal - x).0), self.1.len() - x)
	}
}

impl<X: Order, Y: Order + Copy, const RAGGED: bool> Order for Diagonals<X, Y, RAGGED> {
	/// Arithmetic wraps, so a step back is a long one forwards.
	fn along(key: &Self::Key, steps: usize) -> Self::Key {
		(X::along(&key.0, steps), Y::along(&key.1, steps.wrapping_neg()))
	}

	fn whole_rows(&self, Range { start, .. }: Range<usize>) -> Range<usize> {
		let diagonal = start / self.1.len();
		start + self.1.partition_point(|span| span.end <= diagonal)..start + self.1.partition_point(|span| span.start <= diagonal)
	}
}
