//! In place of `rooms.rs` in a bundle, which cannot switch stacks: its `main` gets a large one.

use std::cell::Cell;

use super::gauge::{FLOOR, RESERVE, ceiling_within, here, is_low, too_deep};
use crate::frames::Caller;
use crate::site::Site;

thread_local! {
    /// The lowest address of this thread's stack, or zero if it is not known.
    static BOTTOM: Cell<usize> = const { Cell::new(0) };
    /// Where the outermost solve began, or zero, and the bytes that may be used from there.
    static SPAN: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Restores the outer solve's span and floor when dropped.
struct OuterSpan((usize, usize), usize);

impl Drop for OuterSpan {
    fn drop(&mut self) {
        SPAN.set(self.0);
        FLOOR.set(self.1);
    }
}

/// Runs an outermost call.
#[inline]
pub(crate) fn enter<K, R>(site: &Site<K>, work: impl FnOnce() -> R) -> R {
    let outer = OuterSpan(SPAN.get(), FLOOR.get());
    let top = outer.0.0.max(here());
    let ceiling = ceiling_within(outer.0.1, top.saturating_sub(here()), site.stack_limit);
    SPAN.set((top, ceiling));
    FLOOR.set(top.saturating_sub(ceiling).max(BOTTOM.get() + RESERVE));
    if is_low() { grow(site, None, work) } else { work() }
}

#[cold]
pub(crate) fn grow<K, R>(site: &Site<K>, caller: Caller<'_>, _: impl FnOnce() -> R) -> R {
    too_deep(site, caller, FLOOR.get() > BOTTOM.get() + RESERVE)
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
            Err(_) if bytes > 64 << 20 => bytes /= 4,
            Err(_) => return main().report(),
        }
    }
}
