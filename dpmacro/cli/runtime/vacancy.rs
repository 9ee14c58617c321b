//! `Table::compute` in two halves, for a solve to which a running state is no failure.

use crate::failure::fail;
use crate::shape::Shape;
use crate::table::Table;

/// Marks a state that has no result as running, unless it is that already.
#[inline(always)]
pub fn begin<S: Shape, V: Clone>(table: &Table<S, V>, key: &S::Key) -> bool {
	match table.allocated().shape.cell(key).and_then(|cell| table.cells.get()?.0.get(cell)) {
		Some(state) => state.replace(state.get().max(1)) == 0,
		None if table.spill.borrow().len() >> 24 > 0 && table.lacks_array() => fail(format!("table too large in {}", table.name)),
		None => table.spill.borrow_mut().insert(key.clone(), None).is_none(),
	}
}

/// When it is dropped, its state gets its value, or is left vacant.
pub struct Vacancy<'a, S: Shape, V: Clone>(pub &'a Table<S, V>, pub Option<S::Key>, pub Option<V>);

impl<S: Shape, V: Clone> Drop for Vacancy<'_, S, V> {
	#[inline(always)]
	fn drop(&mut self) {
		self.1.take().map(|key| self.0.finish(key, self.2.take()));
	}
}
