//! `strict`: a key outside its range is a failure.

use crate::discrete::Discrete;
use crate::failure::fail;
use crate::grid::Grid;
use crate::line::Line;
use crate::shape::Shape;
use crate::table::Table;

pub trait Strict: Shape {
	/// Which part of `key` is outside its range. Each has a name, and whether its range is written with `..=`.
	fn stray(&self, key: &Self::Key, names: &[(&str, bool)]) -> Option<String>;
}

impl<T: Discrete, const DOWN: bool> Strict for Line<T, DOWN> {
	fn stray(&self, key: &T, names: &[(&str, bool)]) -> Option<String> {
		let &(name, closed) = names.last().filter(|_| self.locate(key).is_none())?;
		let start = if DOWN { self.first.plus(1).minus(self.len) } else { self.first };
		let (dots, end) = (if closed { "..=" } else { ".." }, start.plus(self.len).minus(closed.into()));
		Some(format!("{name} = {key:?} is outside {start:?}{dots}{end:?}"))
	}
}

impl<S: Strict, L: Strict + Copy, const RAGGED: bool> Strict for Grid<S, L, RAGGED> {
	fn stray(&self, (outer, inner): &Self::Key, names: &[(&str, bool)]) -> Option<String> {
		match self.outer.locate(outer) {
			Some((row, place)) => self.row(row + place).1.stray(inner, names),
			None => self.outer.stray(outer, &names[..names.len() - 1]),
		}
	}
}

#[inline(always)]
pub fn check_ranges<S: Strict, V: Clone>(table: &Table<S, V>, key: &S::Key, names: &[(&str, bool)]) {
	if table.lacks_array() {
		fail(format!("table too large in {}: its ranges make {} cells", table.name, table.shape.cells()));
	}
	if let Some(detail) = table.shape.stray(key, names) {
		fail(format!("key out of range in {}: {detail}", table.name));
	}
}
