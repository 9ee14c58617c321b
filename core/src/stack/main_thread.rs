//! In place of `rooms.rs` in a bundle, which has no segments: its `main` gets a large stack, or else
//! its solves run on a region that grows.

use std::cell::Cell;

use super::gauge::{FLOOR, RESERVE, ceiling_within, here, is_low, too_deep};
use super::region::{BOTTOM, claim_main_thread, extend_region, on_region};
use crate::frames::Caller;
use crate::site::Site;

thread_local! {
    /// Where the outermost solve began, or zero, and the bytes that may be used from there.
    static SPAN: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Lets the stack grow for `ceiling` bytes from `top`, or to the last of those that exist.
fn set_span((top, ceiling): (usize, usize)) {
    SPAN.set((top, ceiling));
    FLOOR.set(top.saturating_sub(ceiling).max(BOTTOM.get() + RESERVE));
}

/// Restores the outer solve's span when dropped.
struct OuterSpan((usize, usize));

impl Drop for OuterSpan {
    fn drop(&mut self) {
        set_span(self.0);
    }
}

/// Runs an outermost call.
#[inline]
pub(crate) fn enter<V, K, R>(site: &Site<K>, work: impl FnOnce() -> R) -> R {
    on_region(|| {
        let outer = OuterSpan(SPAN.get());
        let top = outer.0.0.max(here());
        set_span((top, ceiling_within(outer.0.1, top.saturating_sub(here()), site.stack_limit)));
        if is_low() { grow(site, None, work) } else { work() }
    })
}

/// A bundle's `main` has all the stack that there is.
#[inline(always)]
pub(crate) fn with_room_to_drop<T, R>(_states: usize, work: impl FnOnce() -> R) -> R {
    work()
}

#[cold]
pub(crate) fn grow<K, R>(site: &Site<K>, caller: Caller<'_>, work: impl FnOnce() -> R) -> R {
    let is_past_ceiling = FLOOR.get() > BOTTOM.get() + RESERVE;
    if is_past_ceiling || !extend_region() {
        too_deep(site, caller, is_past_ceiling);
    }
    set_span(SPAN.get());
    work()
}

/// Runs a bundle's `main` on a thread with the largest stack that the judge grants.
pub fn run_main<T: std::process::Termination + 'static>(main: fn() -> T) -> std::process::ExitCode {
    let mut bytes: usize = 2112 << 20;
    loop {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(bytes);
        let spawned = thread.spawn(move || {
            BOTTOM.set(here().saturating_sub(bytes));
            main().report()
        });
        match spawned {
            Ok(thread) => return thread.join().unwrap_or(101.into()),
            // A limit on address space counts the stack, so leave most of it to the tables.
            Err(_) if bytes > 64 << 20 && !claim_main_thread() => bytes /= 4,
            Err(_) => return main().report(),
        }
    }
}
