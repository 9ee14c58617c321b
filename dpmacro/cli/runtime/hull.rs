//! A hint for a range that cannot be written again beside the body.

use crate::discrete::Discrete;
use crate::line::Line;
use crate::shape::Shape;

pub fn hull<T: Discrete, const DOWN: bool>(line: &Line<T, DOWN>) -> (T, T, bool) {
	let last = line.row_from(line.len - 1).0;
	(line.first.min(last), line.first.max(last), true)
}
