//! A shape with one more key inside it. Keys nest to the left, as in `((a, b), c)`.

use crate::shape::Shape;

#[derive(Clone)]
pub struct Grid<S, L, const RAGGED: bool> {
	pub outer: S,
	/// It holds the keys of every row.
	pub inner: L,
	/// If it is `RAGGED`: each row's first cell and its keys, and then an empty row.
	pub rows: Vec<(usize, L)>,
}

pub fn grid<S, L>(outer: S, inner: L) -> Grid<S, L, false> {
	Grid { outer, inner, rows: Vec::new() }
}

impl<S, L: Shape + Copy, const RAGGED: bool> Grid<S, L, RAGGED> {
	pub fn row(&self, number: usize) -> (usize, L) {
		if RAGGED { self.rows[number] } else { (number.wrapping_mul(self.inner.cells()), self.inner) }
	}
}

impl<S: Shape, L: Shape + Copy, const RAGGED: bool> Shape for Grid<S, L, RAGGED> {
	type Key = (S::Key, L::Key);

	fn cells(&self) -> usize {
		self.rows.last().map_or(self.outer.cells().saturating_mul(self.inner.cells()), |last| last.0)
	}

	#[inline(always)]
	fn locate(&self, key: &Self::Key) -> Option<(usize, usize)> {
		let (start, keys) = self.row(self.outer.cell(&key.0)?);
		Some((start, keys.cell(&key.1)?))
	}

	fn row_from(&self, cell: usize) -> (Self::Key, usize) {
		let number = if RAGGED { self.rows.partition_point(|row| row.0 <= cell) - 1 } else { cell / self.inner.cells() };
		let (key, rest) = self.row(number).1.row_from(cell - self.row(number).0);
		((self.outer.row_from(number).0, key), rest)
	}
}
