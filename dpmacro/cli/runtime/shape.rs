//! How keys map to cells, which are numbered in the order of a sweep. A *row* is the cells that differ only in the
//! innermost key.

use std::hash::Hash;

pub trait Shape {
	type Key: Clone + Eq + Hash;

	/// It saturates.
	fn cells(&self) -> usize;
	/// The first cell of the key's row, and the key's place in that. A lone key counts as a row for each cell.
	fn locate(&self, key: &Self::Key) -> Option<(usize, usize)>;
	/// The key of a cell, and how many cells there are from it to the end of its row.
	fn row_from(&self, cell: usize) -> (Self::Key, usize);

	#[inline(always)]
	fn cell(&self, key: &Self::Key) -> Option<usize> {
		self.locate(key).map(|(row, place)| row.wrapping_add(place))
	}
}
