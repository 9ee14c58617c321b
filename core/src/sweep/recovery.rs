//! What becomes of an *unplanned* read, one that a schedule's reader does not hold: the top-down
//! table answers it.
//!
//! A *careful* pass asks the table on the spot. That puts a call which may change any memory into
//! the body's loops, and the optimiser then reloads every length and pointer in them. So where it
//! cannot see that the call is never made, a schedule tries a *hasty* pass first, in which such a
//! read unwinds, like a failed bounds check.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Solves a key in the top-down table.
pub(super) type TopDown<'a, K, V> = &'a dyn Fn(K) -> V;

/// Shared by all the threads of a sweep.
#[derive(Default)]
pub(crate) struct Recovery {
    has_unwound: AtomicBool,
}

/// Both forms of a body, as a closure cannot be generic over what it calls through.
pub(crate) struct Bodies<G, H> {
    pub(super) hasty: G,
    pub(super) careful: H,
}

struct Unplanned;

impl Recovery {
    /// Fills a block of `cells`: hastily until that first fails, and from that block on carefully.
    #[inline(always)]
    pub(super) fn fill_block<T: ?Sized>(
        &self,
        cells: &mut T,
        hasty: impl FnOnce(&mut T),
        careful: impl FnOnce(&mut T),
    ) {
        if !self.has_unwound.load(Relaxed) {
            match catch_unwind(AssertUnwindSafe(|| hasty(cells))) {
                Ok(()) => return,
                Err(payload) if payload.is::<Unplanned>() => self.has_unwound.store(true, Relaxed),
                Err(payload) => resume_unwind(payload),
            }
        }
        careful(cells);
    }
}

/// With `HASTY` it must run inside [`Recovery::fill_block`].
#[inline(always)]
pub(super) fn unplanned<const HASTY: bool, K, V>(top_down: TopDown<'_, K, V>, key: K) -> V {
    if HASTY && cfg!(panic = "unwind") { leave_block() } else { ask_table(top_down, key) }
}

#[inline(never)]
fn leave_block() -> ! {
    resume_unwind(Box::new(Unplanned))
}

#[cold]
#[inline(never)]
fn ask_table<K, V>(top_down: TopDown<'_, K, V>, key: K) -> V {
    top_down(key)
}
