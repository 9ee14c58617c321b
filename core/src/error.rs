//! The error type, and the two ways a failure leaves a solve.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Why a solve could not finish.
///
/// A handle's `try_value`, `try_value_with` and `try_get` return it. Everything else panics with its
/// text, which names the function and the keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    pub(crate) kind: FailureKind,
    pub(crate) text: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// A state needs its own result.
    Cycle,
    /// A key lies outside a `strict` range.
    OutOfRange,
    /// There is no memory for the table.
    TooLarge,
    /// The stack passed `max_stack`.
    TooDeep,
    /// A state's result equals none of its `step!` candidates.
    Untraceable,
    /// The closure given to `try_value_with` returned `Break`.
    Stopped,
    /// The operation of a marked chain is not associative.
    NotAssociative,
    /// The best candidate of a marked chain moves back.
    NotMonotone,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

/// A kind of failure, and the words that its text begins with.
pub(crate) type Cause = (FailureKind, &'static str);

pub(crate) const CYCLE: Cause = (FailureKind::Cycle, "cycle");
pub(crate) const TOO_LARGE: Cause = (FailureKind::TooLarge, "table too large");

impl Error {
    /// The cause, for a program to match on.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }
}

thread_local! {
    /// Whether an [`attempt`] is waiting further up this thread's stack.
    static ATTEMPTING: Cell<bool> = const { Cell::new(false) };
}

/// A private payload, so that a user's own panic is never mistaken for a failure.
struct Failure(Error);

/// Ends the solve: quietly if an [`attempt`] will catch it, and otherwise with a panic.
pub(crate) fn fail(panic: fn(String) -> !, unwinds: bool, error: Error) -> ! {
    if unwinds && ATTEMPTING.get() {
        resume_unwind(Box::new(Failure(error)));
    }
    panic(error.text)
}

/// Runs `work`, turning a [`fail`] inside it into an `Err`. Other panics pass through.
pub(crate) fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, Error> {
    let outer = ATTEMPTING.replace(true);
    // Tables release their unfinished cells while unwinding, so they stay valid.
    let outcome = catch_unwind(AssertUnwindSafe(work));
    ATTEMPTING.set(outer);
    outcome.map_err(|payload| match payload.downcast::<Failure>() {
        Ok(failure) => failure.0,
        Err(other) => resume_unwind(other),
    })
}
