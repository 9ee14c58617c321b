//! Takes the keys that a sweep leaves out off its ranges.

use crate::discrete::Discrete;
use crate::line::Line;
use crate::shape::Shape;

/// Whether `left..right` is at least `shortest` long.
pub fn is_interval<T: Discrete>(left: T, right: T, shortest: usize) -> bool {
	left <= right && right.gap(left) >= shortest
}

impl<T: Discrete, const DOWN: bool> Line<T, DOWN> {
	/// Starts at the base case `key + added` of calls that go down, unless the `root` lies below that.
	pub fn starting_at(self, (key, added): (T, isize), root: Option<T>) -> Self {
		let base = key.plus(added as usize);
		if self.cell(&base).is_some() && base <= root.unwrap_or(base) { self.cut_at(base, true) } else { self }
	}

	/// The same for calls that go up.
	pub fn ending_at(self, (key, added): (T, isize), root: Option<T>) -> Self {
		let base = key.plus(added as usize);
		if self.cell(&base).is_some() && root <= Some(base) { self.cut_at(base, false) } else { self }
	}

	/// The right ends of the intervals from `left` that are at least `shortest` long. All, if there is no such length.
	pub fn right_of(self, left: T, shortest: Option<usize>) -> Self {
		shortest.map_or(self, |len| if left.plus(len) < left { Line { len: 0, ..self } } else { self.cut_at(left.plus(len), true) })
	}

	/// The same for left ends.
	pub fn left_of(self, right: T, shortest: Option<usize>) -> Self {
		shortest.map_or(self, |len| if right.minus(len) > right { Line { len: 0, ..self } } else { self.cut_at(right.minus(len), false) })
	}
}
