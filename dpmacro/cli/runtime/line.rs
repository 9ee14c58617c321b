//! The values of a key with a range.

use crate::discrete::Discrete;
use crate::shape::Shape;

#[derive(Clone, Copy)]
pub struct Line<T, const DOWN: bool> {
	pub first: T,
	pub len: usize,
}

/// `start..end`, or `start..=end` if it is `closed`.
pub fn line<T: Discrete, const DOWN: bool>(start: T, end: T, closed: bool) -> Line<T, DOWN> {
	let len = if start <= end { end.gap(start).saturating_add(closed.into()) } else { 0 };
	Line { first: if DOWN { end.minus((!closed).into()) } else { start }, len }
}

impl<T: Discrete, const DOWN: bool> Shape for Line<T, DOWN> {
	type Key = T;

	fn cells(&self) -> usize {
		self.len
	}

	fn locate(&self, &key: &T) -> Option<(usize, usize)> {
		let rank = if DOWN { self.first.gap(key) } else { key.gap(self.first) };
		(rank < self.len).then_some((rank, 0))
	}

	fn row_from(&self, cell: usize) -> (T, usize) {
		(if DOWN { self.first.minus(cell) } else { self.first.plus(cell) }, self.len - cell)
	}
}
