//! No switching, for targets without corosensei: the thread's own stack is all there is.

/// Runs `work`, unless it asks for a second segment. The stack's lowest address is not known.
pub(super) fn with_segment(first: bool, _margin: usize, mut work: impl FnMut(usize)) {
    if first {
        work(0);
    }
}
