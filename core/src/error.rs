//! The error type, and the two ways a failure leaves a solve.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Why a solve could not finish: a cycle, a key outside a `strict` range, a table too large to
/// allocate, or a stack past `max_stack`.
///
/// A handle's `try_value` and `try_get` return it. Everything else panics with its text, which
/// names the function and the keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    text: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

pub(crate) const TOO_LARGE: &str = "table too large";
pub(crate) const TOO_DEEP: &str = "recursion too deep";

impl Error {
    /// Whether the solve only lacked room, so that another way to solve may do.
    pub(crate) fn is_exhaustion(&self) -> bool {
        self.text.starts_with(TOO_LARGE) || self.text.starts_with(TOO_DEEP)
    }
}

thread_local! {
    /// Whether an [`attempt`] is waiting further up this thread's stack.
    static ATTEMPTING: Cell<bool> = const { Cell::new(false) };
}

/// A private payload, so that a user's own panic is never mistaken for a failure.
struct Failure(String);

/// Ends the solve: quietly if an [`attempt`] will catch it, and otherwise with a panic.
pub(crate) fn fail(panic: fn(String) -> !, unwinds: bool, text: String) -> ! {
    if unwinds && ATTEMPTING.get() {
        resume_unwind(Box::new(Failure(text)));
    }
    panic(text)
}

/// Runs `work`, turning a [`fail`] inside it into an `Err`. Other panics pass through.
pub(crate) fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, Error> {
    let outer = ATTEMPTING.replace(true);
    // Tables release their unfinished cells while unwinding, so they stay valid.
    let outcome = catch_unwind(AssertUnwindSafe(work));
    ATTEMPTING.set(outer);
    outcome.map_err(|payload| match payload.downcast::<Failure>() {
        Ok(failure) => Error { text: failure.0 },
        Err(other) => resume_unwind(other),
    })
}
