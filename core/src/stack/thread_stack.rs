//! No switching: the thread's own stack is all there is. It is for bundles, and for targets without corosensei.

use std::cell::Cell;

thread_local! {
    /// The lowest address of this thread's stack, or zero if it is not known.
    pub(super) static BOTTOM: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work`, passing it the stack's lowest address, unless it asks for a second segment.
pub(super) fn with_segment(first: bool, _margin: usize, mut work: impl FnMut(usize)) {
    if first {
        work(BOTTOM.get());
    }
}
