//! Wiring for functions that call each other.

use std::cell::OnceCell;

use crate::shape::Shape;
use crate::stack::check_stack;
use crate::table::Table;

/// A member's body, which the other members capture before it is defined.
pub struct Link<'a, F: ?Sized>(OnceCell<&'a F>);

impl<'a, F: ?Sized> Link<'a, F> {
	pub fn unbound() -> Self {
		Link(OnceCell::new())
	}

	pub fn bind(&self, body: &'a F) {
		self.0.get_or_init(|| body);
	}

	pub fn bound(&self) -> &'a F {
		self.0.get().unwrap()
	}
}

/// Calls a member that has a table of its own.
#[inline]
pub fn call_with<S: Shape, V: Clone>(table: &Table<S, V>, key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
	table.find(&key).unwrap_or_else(|| table.allocated().compute(key, body))
}

/// Calls a plain member, which has no table to watch the stack for it.
#[inline]
pub fn with_room<R>(function: &str, call: impl FnOnce() -> R) -> R {
	check_stack(function);
	call()
}
