//! What a sweep by pages tells a survey.

use std::mem::size_of;

use crate::order::Order;
use crate::survey::Swept;
use crate::sweep::Sweep;

impl<S: Order, V: Clone> Swept<S::Key> for Sweep<S, V> {
	fn share(&self) -> (usize, usize) {
		let Ok(pages) = self.pages.try_borrow() else { return (0, 0) };
		let earlier: usize = (1..pages.len()).map(|page| self.cells_of(page - 1).len()).sum();
		(earlier + pages.last().map_or(0, |page| page.cells.len()), pages.iter().map(|page| page.values.capacity() * size_of::<V>()).sum())
	}

	/// They come in the order of the pages, so that each block is filled again at most twice.
	fn each_state(&self, all: bool, visit: &mut dyn FnMut(S::Key)) {
		let held = self.is_through.get().map_or(0, |_| self.pages.borrow().len());
		for page in 0..if all { self.end.div_ceil(self.page_len) } else { held } {
			// A sweep that was given up still answers from the pages that it has.
			let mut cells = if all || self.is_through.get() == Some(true) { self.cells_of(page) } else { self.pages.borrow()[page].cells.clone() };
			while !cells.is_empty() {
				let (first, len) = self.shape.row_from(cells.start);
				let is_known = |steps: &usize| all || self.pages.borrow()[page].holes.binary_search(&(cells.start + steps)).is_err();
				(0..len.min(cells.len())).filter(is_known).for_each(|steps| visit(S::along(&first, steps)));
				cells.start += len;
			}
		}
	}

	fn has_cell(&self, state: &S::Key) -> bool {
		self.shape.locate(state).is_some()
	}
}

/// A sweep whose cells have so many lanes.
pub struct Coupled<W>(pub W, pub usize);

impl<W: Swept<K>, K: Clone> Swept<(K, usize)> for Coupled<W> {
	fn share(&self) -> (usize, usize) {
		(self.0.share().0 * self.1, self.0.share().1)
	}

	fn each_state(&self, all: bool, visit: &mut dyn FnMut((K, usize))) {
		self.0.each_state(all, &mut |cell| (0..self.1).for_each(|lane| visit((cell.clone(), lane))));
	}

	fn has_cell(&self, state: &(K, usize)) -> bool {
		self.0.has_cell(&state.0)
	}
}
