//! Questions about a whole table.

use std::mem::size_of;

use crate::handle::{About, Handle, Memo};
use crate::hash::Map;
use crate::shape::Shape;
use crate::stats::Stats;
use crate::table::{DONE, Table};

/// What a sweep holds of the states `K`. That of a function without one is `()`.
pub trait Swept<K> {
	/// The states that it has computed, and its bytes.
	fn share(&self) -> (usize, usize) {
		(0, 0)
	}

	/// Visits the states that it has computed, or with `all` every one that it has a cell for.
	fn each_state(&self, _all: bool, _visit: &mut dyn FnMut(K)) {}

	fn has_cell(&self, _state: &K) -> bool {
		false
	}
}

impl<K> Swept<K> for () {}

/// A narrowed shape, whose cells are filled in the table itself.
impl<K, S> Swept<K> for (S,) {}

/// A function's tables.
pub trait Survey<K> {
	fn stats(&self) -> Stats;
	/// Visits once each state that is computed, or with `all` each in the ranges.
	fn each_state(&self, all: bool, visit: &mut dyn FnMut(K));
}

/// A table, its sweep, and what its markers keep.
impl<S: Shape, V, W: Swept<S::Key>, M> Survey<S::Key> for (Table<S, V>, W, M) {
	fn stats(&self) -> Stats {
		let (Table { shape, cells, spill, .. }, (swept, bytes)) = (&self.0, self.1.share());
		let (states, spill, has_ranges) = (cells.get().map_or(&[][..], |cells| &cells.0), spill.borrow(), self.0.shape.cells() > 0);
		let outside = if states.len() < shape.cells() { spill.keys().filter(|key| shape.cell(key).is_none()).count() } else { spill.len() };
		Stats {
			// A state that both have counts once.
			states: outside + shape.cells().min(swept + states.iter().filter(|state| state.get() == DONE).count()),
			spilled: if has_ranges { outside } else { 0 },
			bytes: bytes + states.len() * (size_of::<V>() + 1) + spill.capacity() * (size_of::<(S::Key, Option<V>)>() + 1),
			cells: Some(shape.cells()).filter(|&cells| has_ranges && cells < usize::MAX),
		}
	}

	fn each_state(&self, all: bool, visit: &mut dyn FnMut(S::Key)) {
		let key_of = |cell| self.0.shape.row_from(cell).0;
		if all {
			self.1.each_state(all, visit);
			return (0..self.0.shape.cells()).map(key_of).filter(|key| !self.1.has_cell(key)).for_each(visit);
		}
		let (mut states, mut seen) = (Vec::new(), Map::default());
		self.1.each_state(all, &mut |state| states.push(state));
		states.extend(
			self.0.cells.get().into_iter().flat_map(|cells| cells.0.iter().enumerate()).filter(|cell| cell.1.get() == DONE).map(|cell| key_of(cell.0)),
		);
		states.extend(self.0.spill.borrow().iter().filter(|state| state.1.is_some()).map(|state| state.0.clone()));
		states.into_iter().filter(|state| seen.insert(state.clone(), ()).is_none()).for_each(visit);
	}
}

impl<K, T: Survey<K>> Survey<K> for &T {
	fn stats(&self) -> Stats {
		T::stats(self)
	}

	fn each_state(&self, all: bool, visit: &mut dyn FnMut(K)) {
		T::each_state(self, all, visit);
	}
}

/// A handle's opaque type declares it if the program asks any of these questions.
pub trait Surveyed: Memo {
	fn tables(&self) -> &dyn Survey<Self::State>;
}

impl<K, S, V, L, T: Survey<<Self as Memo>::State>, F> Surveyed for (About<K, S, V, L>, T, F)
where
	Self: Memo,
{
	fn tables(&self) -> &dyn Survey<Self::State> {
		&self.1
	}
}

impl<A, M: Surveyed> Handle<A, M> {
	pub fn stats(&self) -> Stats {
		self.0.tables().stats()
	}

	pub fn entries(&self) -> Vec<(M::Key, M::Value)> {
		let mut entries = Vec::new();
		self.each_entry(false, |key, value| entries.push((key, value)));
		entries
	}

	pub fn for_each(&self, mut visit: impl FnMut(M::Key, &M::Value)) {
		self.each_entry(true, |key, value| visit(key, &value));
	}

	fn each_entry(&self, all: bool, mut visit: impl FnMut(M::Key, M::Value)) {
		self.0.tables().each_state(all, &mut |state| {
			if let (key, true) = (self.0.about().unpack)(state.clone()) {
				visit(key, self.ask(state));
			}
		});
	}
}
