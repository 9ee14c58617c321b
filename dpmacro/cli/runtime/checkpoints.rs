//! A sweep that serves many questions. A large one keeps the last pages of each *block*, and fills the others again.

use std::mem::size_of;

use crate::guard::guarded;
use crate::order::Order;
use crate::sweep::{Paths, Sweep, freed};

/// A block that is filled this often stays, so any series of questions costs only a few sweeps.
const MOST_FILLS: u8 = 4;

impl<S: Order, V: Clone> Sweep<S, V> {
	/// A table of up to `bytes` is kept whole. With `CONES`, calls move at most one place in a page for each page
	/// that they go back, so a trace needs only a cone of a block's cells.
	pub fn with_checkpoints<const CONES: bool>(self, bytes: usize) -> Self {
		let pages = (self.end / self.page_len * if CONES { 4 } else { 1 }) as f64;
		let block = if self.end.saturating_mul(size_of::<V>()) <= bytes { 1 } else { self.depth + 1 + pages.sqrt() as usize };
		Sweep { block, refill: Self::fill_block::<CONES>, ..self }
	}

	fn fill_block<const CONES: bool>(&self, key: &S::Key, paths: Paths<S, V>) -> Option<()> {
		let ((row, place), mut fills, count) = (self.shape.locate(key)?, self.fills.try_borrow_mut().ok()?, self.pages.borrow().len());
		let pages_of = |block: usize| block * self.block..((block + 1) * self.block).min(count - 1).saturating_sub(self.depth);
		let (block, mut spares) = (row / self.page_len / self.block, Vec::new());
		fills.resize(count / self.block + 1, 0);
		fills[block] = Some(*fills.get(block)? + 1).filter(|&fills| fills <= MOST_FILLS && pages_of(block).contains(&(row / self.page_len)))?;
		for other in (0..fills.len()).filter(|&other| (1..MOST_FILLS).contains(&fills[other]) && !pages_of(other).is_empty()) {
			let pages = &mut self.pages.borrow_mut()[pages_of(other)];
			spares.extend(pages.iter_mut().take_while(|page| page.cells.end > 0).map(freed));
		}
		guarded(self.end, || {
			for page in pages_of(block) {
				let (mut cells, at, slack) = (self.cells_of(page), page * self.page_len + place, 2 * self.depth);
				// A trace comes in at the block's end, and its next reads may lie a little to either side.
				if CONES && fills[block] == 1 {
					cells = cells.start.max(at.saturating_sub(pages_of(block).end - page + slack))..cells.end.min(at + slack);
				}
				self.pages.borrow_mut()[page].values = spares.pop().unwrap_or_default();
				self.fill(page, cells, paths);
			}
		})
	}
}
