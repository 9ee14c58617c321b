//! No switching, for targets without corosensei: the thread's own stack is all there is.

use super::room::Segment;

pub(super) const CAN_SWITCH: bool = false;

/// There is no memory for a segment, as it were.
pub(super) fn with_segment(_: Segment, _bytes: usize, _work: impl FnOnce(usize)) {}
