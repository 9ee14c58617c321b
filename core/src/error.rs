//! The error type, and the two ways a failure leaves a solve.

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::mem::ManuallyDrop;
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
    /// Whether it is a recursion too deep that no sweep could shorten.
    pub(crate) is_runaway: bool,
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
    /// A state's result equals none of its `step!` candidates, or its solutions cannot be ranked.
    Untraceable,
    /// The closure given to `try_value_with` returned `Break`.
    Stopped,
    /// A check found that the operation of a `range_query!` is not associative, or does not commute after a filter by value, or that its terms change.
    NotAssociative,
    /// A check found that the best candidate of a `monotone!` moves back.
    NotMonotone,
    /// The states of a cycle still change after `max_rounds`.
    NoFixpoint,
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

/// Who waits for a failure, further up the stack.
#[derive(Clone, Copy, PartialEq)]
enum Waiter {
    Nobody,
    /// It cannot mend a runaway, which must not wait for its message until that has been unwound.
    Fallback,
    User,
}

thread_local! {
    static WAITER: Cell<Waiter> = const { Cell::new(Waiter::Nobody) };
}

/// Whether this is inside a sweep, a fallback, or a solve whose failure a user waits for.
#[inline]
pub(crate) fn is_awaited() -> bool {
    WAITER.with(Cell::get) != Waiter::Nobody
}

/// A failure on its way to an [`attempt`], and the way to panic with its text.
type Raised = Option<ManuallyDrop<Box<(Error, fn(String) -> !)>>>;

thread_local! {
    /// It has no destructor, so that it is there for those of other thread-locals.
    static RAISED: Cell<Raised> = const { Cell::new(None) };
}

/// Ends the solve: quietly if an [`attempt`] will catch it, and otherwise with a panic.
pub(crate) fn fail(panic: fn(String) -> !, unwinds: bool, error: Error) -> ! {
    let waiter = WAITER.get();
    if unwinds && (waiter == Waiter::User || waiter == Waiter::Fallback && !error.is_runaway) {
        // Something else may catch it first, such as a job that this thread picked up while it
        // waited in a body. That must get the payload of a panic.
        announce(RAISED.replace(Some(ManuallyDrop::new(Box::new((error.clone(), panic))))));
        resume_unwind(Box::new(error.text));
    }
    panic(error.text)
}

/// Shows a failure that went elsewhere than to its attempt, as the panic that it would have been.
fn announce(raised: Raised) {
    if let Some((error, panic)) = raised.map(|raised| *ManuallyDrop::into_inner(raised)) {
        let _shown = catch_unwind(|| panic(error.text));
    }
}

/// What has ended a solve.
pub(crate) enum Unwinding {
    Failure(Box<Error>),
    Panic(Box<dyn Any + Send>),
}

impl Unwinding {
    /// A panic goes on.
    pub(crate) fn into_failure(self) -> Error {
        match self {
            Unwinding::Failure(error) => *error,
            Unwinding::Panic(payload) => resume_unwind(payload),
        }
    }
}

/// Runs `work`, turning a [`fail`] inside it into an `Err`. Other panics pass through.
pub(crate) fn attempt<R>(work: impl FnOnce() -> R) -> Result<R, Error> {
    catch_as(Waiter::User, work).map_err(Unwinding::into_failure)
}

/// [`attempt`], for a solve that has another way to go. A runaway may come as a panic.
pub(crate) fn attempt_before_fallback<R>(work: impl FnOnce() -> R) -> Result<R, Error> {
    catch_before_fallback(work).map_err(Unwinding::into_failure)
}

/// The same, which catches panics too.
#[inline(always)]
pub(crate) fn catch_before_fallback<R>(work: impl FnOnce() -> R) -> Result<R, Unwinding> {
    catch_as(
        if WAITER.with(Cell::get) == Waiter::User { Waiter::User } else { Waiter::Fallback },
        work,
    )
}

#[inline(always)]
fn catch_as<R>(waiter: Waiter, work: impl FnOnce() -> R) -> Result<R, Unwinding> {
    let outer = WAITER.with(|old| old.replace(waiter));
    let unwinding = RAISED.with(Cell::take);
    // Tables release their unfinished cells while unwinding, so they stay valid.
    let outcome = catch_unwind(AssertUnwindSafe(work));
    WAITER.with(|old| old.set(outer));
    match (outcome, RAISED.with(|raised| raised.replace(unwinding))) {
        (Ok(result), None) => Ok(result),
        (outcome, raised) => {
            let is_ours = |raised: &ManuallyDrop<Box<(Error, _)>>| {
                outcome
                    .as_ref()
                    .is_err_and(|payload| payload.downcast_ref() == Some(&raised.0.text))
            };
            match raised {
                Some(raised) if is_ours(&raised) => {
                    return Err(Unwinding::Failure(Box::new(ManuallyDrop::into_inner(raised).0)));
                }
                other => announce(other),
            }
            outcome.map_err(Unwinding::Panic)
        }
    }
}
