//! The thread's own stack as the only segment: for bundles, and for targets without corosensei.

use std::cell::Cell;

#[cfg(bundled)]
use super::here;

thread_local! {
    /// The lowest address of this thread's stack, or zero if it is not known.
    static BOTTOM: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work`, passing it the stack's lowest address, unless it asks for a second segment.
pub(super) fn with_segment(first: bool, _margin: usize, work: &mut dyn FnMut(usize)) {
    if first {
        work(BOTTOM.get());
    }
}

/// Runs a bundle's `main` on a thread with the largest stack that the judge grants.
#[cfg(bundled)]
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
