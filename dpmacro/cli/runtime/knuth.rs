//! `monotone!` on intervals. The latest winners of a cell's row and of its column lie on either side of its own.

use crate::calls::Calls;
use crate::discrete::Discrete;
use crate::grid::Grid;
use crate::line::Line;
use crate::monotone::{FAR, Guide, Guiding, NO_CANDIDATES};
use crate::order::Order;
use crate::shape::Shape;
use crate::sweep::Row;

impl<X: Order, Y: Discrete, V: Clone, const DOWN: bool, const RAGGED: bool> Row<'_, Grid<X, Line<Y, DOWN>, RAGGED>, V> {
	/// Each guide keeps the latest winner of every column.
	pub fn within_knuths_bounds<const N: usize>(
		self,
		guides: &[Guide; N],
		body: impl Fn(&Calls<Guiding<Grid<X, Line<Y, DOWN>, RAGGED>, V>, V>, (X::Key, Y)) -> V,
	) {
		let (columns, unbounded) = (self.sweep.shape.inner, if DOWN { FAR } else { -FAR });
		// Rows that are far apart cannot read each other.
		if columns.len / 2 > self.sweep.shape.cells() {
			return;
		}
		let (mut winners, mut row) = (guides.iter().map(|guide| guide.winners.borrow_mut()).collect::<Vec<_>>(), [unbounded; N]);
		for winners in &mut winners {
			winners.truncate(if self.sweep.pages.borrow()[0].cells.end > 0 { columns.len } else { 0 });
			winners.resize(columns.len, -unbounded);
		}
		for (at, column) in (0..self.len).zip(columns.cell(&self.key.1).unwrap_or(0)..) {
			for marker in 0..N {
				let (of_row, of_column) = (row[marker], winners[marker][column]);
				guides[marker].direct([if DOWN { (of_column, of_row) } else { (of_row, of_column) }, NO_CANDIDATES], false);
			}
			self.push(self.run_guided(guides, &body, at));
			for marker in 0..N {
				if let Some((_, Some(winner))) = guides[marker].found.get() {
					(row[marker], winners[marker][column]) = (winner, winner);
				}
			}
		}
	}
}
