//! How a body on the fast path of a sweep reads other cells.
//!
//! If one is missing, its own cell is *lost*, and the call unwinds unless it can leave the body as `leaving.rs` has it.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::guard::Lost;

pub trait Reader<V> {
	type Key;

	fn read(&self, key: Self::Key) -> Option<V>;
}

/// A reader, the placeholder, and whether the cell is lost.
pub struct Calls<'a, R, V>(pub &'a R, pub &'a V, pub Cell<bool>);

impl<R: Reader<V>, V: Clone> Calls<'_, R, V> {
	#[inline(always)]
	pub fn call(&self, key: R::Key) -> V {
		self.0.read(key).unwrap_or_else(|| resume_unwind(Box::new(Lost)))
	}
}

/// Returns the body's result, and whether its cell is lost.
#[inline(always)]
pub fn run_cell<R, K, V>(body: &impl Fn(&Calls<R, V>, K) -> V, reader: &R, placeholder: &V, key: K) -> (V, bool) {
	let calls = Calls(reader, placeholder, Cell::new(false));
	(body(&calls, key), calls.2.get())
}

/// `None` if a lost cell unwinds it.
pub fn until_lost<R>(work: impl FnOnce() -> R) -> Option<R> {
	catch_unwind(AssertUnwindSafe(work)).map_err(|payload| payload.is::<Lost>() || resume_unwind(payload)).ok()
}

/// Returns its argument. A closure can carry `#[inline(always)]` as one, but not in a `let`.
pub fn inlined<F>(closure: F) -> F {
	closure
}
