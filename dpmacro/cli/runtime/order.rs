//! What a sweep by pages needs to know of a shape. A *layer* is the cells that share the outermost key.

use std::ops::Range;

use crate::discrete::Discrete;
use crate::line::Line;
use crate::shape::Shape;

pub trait Order: Shape {
	/// The key so many cells on in the same row.
	fn along(key: &Self::Key, steps: usize) -> Self::Key;

	/// How far `key` lies before `own`, if that is in its row. It wraps.
	fn steps_between(_key: &Self::Key, _own: &Self::Key) -> Option<usize> {
		None
	}

	/// The most cells of a layer.
	fn layer_len(&self) -> usize {
		1
	}

	/// The cells of the rows that start among `cells`.
	fn whole_rows(&self, cells: Range<usize>) -> Range<usize> {
		cells
	}
}

impl<T: Discrete, const DOWN: bool> Order for Line<T, DOWN> {
	fn along(key: &T, steps: usize) -> T {
		if DOWN { key.minus(steps) } else { key.plus(steps) }
	}

	fn steps_between(&key: &T, &own: &T) -> Option<usize> {
		Some(if DOWN { key.gap(own) } else { own.gap(key) })
	}
}
