//! The reader for any order of loops.

use crate::calls::Reader;
use crate::shape::Shape;
use crate::sweep::Page;

/// Reads the page that is being filled, and the one before. Each is given as its first cell, and its finished values.
pub struct Held<'a, S, V>(pub &'a S, pub [(usize, &'a [V]); 2]);

impl<S: Shape, V: Clone> Reader<V> for Held<'_, S, V> {
	type Key = S::Key;

	#[inline(always)]
	fn read(&self, key: S::Key) -> Option<V> {
		let (row, place) = self.0.locate(&key)?;
		let (first, values) = if row < self.1[0].0 { self.1[1] } else { self.1[0] };
		values.get(row.wrapping_sub(first).wrapping_add(place)).cloned()
	}
}

/// The last of some pages as [`Held`] wants it, up to its first hole.
pub fn finished<V>(pages: &[Page<V>]) -> (usize, &[V]) {
	pages.last().map_or((0, &[]), |Page { cells, values, holes }| (cells.start, &values[..holes.first().unwrap_or(&cells.end) - cells.start]))
}
