//! What a reader does with a call that its schedule cannot serve.
//!
//! Answering it on the spot puts a call that may change any memory into the body's loops, and the
//! optimiser then reloads every length and pointer in them. So a sweep starts out *hasty*: such a
//! call unwinds, like a failed bounds check, and the sweep goes on in a form that can answer it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

struct Unplanned;

/// Answers top-down, or with `HASTY` unwinds to [`hastily`].
#[inline(always)]
pub(super) fn unplanned<const HASTY: bool, K, V>(top_down: &dyn Fn(K) -> V, key: K) -> V {
    if HASTY && cfg!(panic = "unwind") { give_up() } else { answer(top_down, key) }
}

#[inline(never)]
fn give_up() -> ! {
    resume_unwind(Box::new(Unplanned))
}

#[cold]
#[inline(never)]
fn answer<K, V>(top_down: &dyn Fn(K) -> V, key: K) -> V {
    top_down(key)
}

/// Whether `work` finished without an unplanned call.
#[inline(always)]
pub(super) fn hastily(work: impl FnOnce()) -> bool {
    match catch_unwind(AssertUnwindSafe(work)) {
        Err(payload) if !payload.is::<Unplanned>() => resume_unwind(payload),
        outcome => outcome.is_ok(),
    }
}
