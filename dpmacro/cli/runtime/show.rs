//! Shows a value with `Debug` if its type has it, without requiring that it does.

use std::fmt::Debug;

/// A method call on `&Probe(&value)` finds its own method if that applies, and else the trait's.
pub struct Probe<'a, T>(pub &'a T);

impl<T: Debug> Probe<'_, T> {
	/// Keys can be whole trees; a message needs only their start.
	pub fn __shown(&self) -> String {
		format!("{:?}", self.0).chars().take(120).collect()
	}
}

pub trait Shown {
	fn __shown(&self) -> String {
		"_".into()
	}
}

impl<T> Shown for Probe<'_, T> {}
