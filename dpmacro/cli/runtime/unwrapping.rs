//! `monotone!(..).unwrap()` on the slow path, where the chain may be empty for a state that no call reaches.

use std::panic::resume_unwind;

use crate::guard::{BUDGET, Lost};

/// In a sweep, that loses the cell. If the state is needed after all, top-down comes to it and panics.
pub fn some_or_lost<T>(winner: Option<T>) -> Option<T> {
	if winner.is_none() && BUDGET.get().0 > 0 { resume_unwind(Box::new(Lost)) } else { winner }
}
