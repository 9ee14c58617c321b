//! What makes a sweep safe to try: it can be given up at any time, and its unplanned reads have a budget.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::failure::{Failure, IS_AWAITED, fail};
use crate::stack::{MAX_STACK, on_large_stack};

// The unplanned reads that are left, and whether one is being followed.
thread_local!(pub static BUDGET: Cell<(usize, bool)> = const { Cell::new((0, false)) });

/// What a cell that cannot be finished unwinds with.
pub struct Lost;

pub fn give_up() -> ! {
	resume_unwind(Box::new(()))
}

/// Runs a sweep of so many `cells`. `None` if it is given up, or panics; without unwinding it is not even begun.
/// A failed check or a watcher's stop is passed on, since top-down would hide it.
pub fn guarded<R>(cells: usize, work: impl FnOnce() -> R) -> Option<R> {
	let outer = cfg!(panic = "unwind").then(|| (IS_AWAITED.replace(true), BUDGET.replace((300 + cells / 1024, false))))?;
	let outcome = on_large_stack(MAX_STACK, || catch_unwind(AssertUnwindSafe(work)));
	IS_AWAITED.set(outer.0);
	BUDGET.set(outer.1);
	match outcome.map_err(|payload| payload.downcast()) {
		Err(Ok(failure)) if matches!(&*failure, Failure(text) if text.starts_with("not ") || text.starts_with("stop")) => fail(failure.0),
		outcome => outcome.ok(),
	}
}

/// Follows an unplanned read. It is free unless it comes from another, so base cases outside the ranges are.
/// Once the budget is spent, a read that needs it loses its cell.
pub fn unplanned<R>(work: impl FnOnce() -> R) -> R {
	let (left, is_nested) = BUDGET.take();
	BUDGET.set((left.checked_sub(is_nested.into()).unwrap_or_else(|| resume_unwind(Box::new(Lost))), true));
	(work(), BUDGET.set((BUDGET.get().0, is_nested))).0
}
