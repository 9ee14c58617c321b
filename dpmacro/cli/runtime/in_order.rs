//! The schedule for any order of loops: one cell after another.

use crate::calls::{Calls, Reader, run_cell};
use crate::held::{Held, finished};
use crate::order::Order;
use crate::sweep::{Page, Row};

/// A cell's key, the cells just before it in its row, and all earlier ones.
pub struct InOrder<'a, S: Order, V>(S::Key, &'a [V], Held<'a, S, V>);

impl<S: Order, V: Clone> Reader<V> for InOrder<'_, S, V> {
	type Key = S::Key;

	#[inline(always)]
	fn read(&self, key: S::Key) -> Option<V> {
		match S::steps_between(&key, &self.0).and_then(|steps| self.1.get(self.1.len().wrapping_sub(steps))) {
			Some(value) => Some(value.clone()),
			None => self.2.read(key),
		}
	}
}

impl<S: Order, V: Clone> Row<'_, S, V> {
	pub fn in_order(self, body: impl Fn(&Calls<InOrder<S, V>, V>, S::Key) -> V) {
		let mut pages = self.sweep.pages.borrow_mut();
		let (before, [Page { cells, values, .. }, ..]) = pages.split_at_mut(self.page) else { return };
		let (own, out) = values.split_at_mut(cells.len());
		cells.end += self.fill(&self.sweep.shape, &body, &mut out[..self.len.min(1 << 20)], [(cells.start, own), finished(before)]);
	}

	/// Only of arguments does the optimiser know that writing `out` changes neither the shape nor the body's context.
	#[inline(never)]
	fn fill(&self, shape: &S, body: &impl Fn(&Calls<InOrder<S, V>, V>, S::Key) -> V, out: &mut [V], pages: [(usize, &[V]); 2]) -> usize {
		for steps in 0..out.len() {
			let reader = InOrder(S::along(&self.key, steps), &out[..steps], Held(shape, pages));
			let (value, false) = run_cell(body, &reader, self.placeholder, reader.0.clone()) else { return steps };
			out[steps] = value;
		}
		out.len()
	}
}
