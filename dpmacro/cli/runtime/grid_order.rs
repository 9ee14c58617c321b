//! The order of a grid's cells.

use std::ops::Range;

use crate::grid::Grid;
use crate::order::Order;

impl<S: Order, L: Order + Copy, const RAGGED: bool> Order for Grid<S, L, RAGGED> {
	fn along(key: &Self::Key, steps: usize) -> Self::Key {
		(key.0.clone(), L::along(&key.1, steps))
	}

	fn steps_between(key: &Self::Key, own: &Self::Key) -> Option<usize> {
		L::steps_between(&key.1, &own.1).filter(|_| key.0 == own.0)
	}

	fn layer_len(&self) -> usize {
		self.outer.layer_len().saturating_mul(self.inner.cells())
	}

	fn whole_rows(&self, cells: Range<usize>) -> Range<usize> {
		let next = |cell| self.rows.get(self.rows.partition_point(|row| row.0 < cell)).map_or(cell, |row| row.0);
		next(cells.start)..next(cells.end)
	}
}
