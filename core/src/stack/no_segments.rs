//! No switching, for targets without corosensei: the thread's own stack is all there is.

pub(super) const CAN_SWITCH: bool = false;

/// There is no memory for a segment, as it were.
pub(super) fn with_segment(_first: bool, _margin: usize, _work: impl FnMut(usize)) {}
