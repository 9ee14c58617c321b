//! A call of another member, while a state of a group with cycles is drawn.

use crate::group::{call_with, with_room};
use crate::shape::Shape;
use crate::table::Table;

/// It has the result in `solved`, and runs once for the sake of its own calls, which the table `seen` remembers.
pub fn revisit<S: Shape, V: Clone>((seen, solved): (&Table<S, V>, Option<&Table<S, V>>), key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
	let Some(value) = solved.and_then(|solved| solved.find(&key)) else { return call_with(seen, key, body) };
	if seen.find(&key).is_none() {
		seen.allocated().finish(key.clone(), Some(value.clone()));
		with_room(seen.name, || body(key));
	}
	value
}
