//! The methods of a handle that return a failure in place of a panic.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::by_keys::Argument;
use crate::error::Error;
use crate::failure::{Failure, IS_AWAITED};
use crate::handle::{Handle, Memo};

/// Other panics pass through.
pub fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, Error> {
	let outer = IS_AWAITED.replace(cfg!(panic = "unwind"));
	let outcome = catch_unwind(AssertUnwindSafe(work));
	IS_AWAITED.set(outer);
	outcome.map_err(|payload| Error(payload.downcast::<Failure>().unwrap_or_else(|other| resume_unwind(other)).0))
}

impl<A, M: Memo> Handle<A, M> {
	pub fn try_value(&self) -> Result<M::Value, Error> {
		attempt(|| self.value())
	}
}

each_tuple!(by_keys; try_get -> Result<M::Value, Error> = |own: &Self, state| attempt(|| own.ask(state)));
