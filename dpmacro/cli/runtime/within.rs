//! A part of a range.

use crate::discrete::Discrete;
use crate::line::{Line, line};
use crate::shape::Shape;

impl<T: Discrete, const DOWN: bool> Line<T, DOWN> {
	/// The keys from `end` on, or else those up to it.
	pub fn cut_at(self, end: T, keeps_greater: bool) -> Self {
		let Some(last) = self.len.checked_sub(1).map(|cell| self.row_from(cell).0) else { return self };
		let (low, high) = (self.first.min(last), self.first.max(last));
		if keeps_greater { line(low.max(end), high, true) } else { line(low, high.min(end), true) }
	}
}
