//! How a solve ends without an answer.

use std::cell::Cell;
use std::panic::resume_unwind;

// Whether something waits for a failure, which then unwinds without a message.
thread_local!(pub static IS_AWAITED: Cell<bool> = Cell::new(false));

/// The text of a failure that is awaited.
pub struct Failure(pub String);

/// A text begins with the kind of failure, as in "cycle in f: ..".
#[cold]
pub fn fail(text: String) -> ! {
	if IS_AWAITED.get() { resume_unwind(Box::new(Failure(text))) } else { panic!("{}", text) }
}
