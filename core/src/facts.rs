//! Facts that the optimiser would not find for itself.
#![allow(unsafe_code)]

use std::ops::Range;

/// # Safety
/// `fact` must be true.
#[inline(always)]
pub(crate) unsafe fn assume(fact: bool) {
    if !fact {
        // SAFETY: the caller rules it out.
        unsafe { std::hint::unreachable_unchecked() }
    }
}

/// Calls `each` with the places of `part` that lie below `len`, for as long as it returns true.
/// Returns whether it always did. Checks against `len` in `each` fold away, which halves a knapsack's time.
#[inline(always)]
pub(crate) fn all_below(
    part: Range<usize>,
    len: usize,
    mut each: impl FnMut(usize) -> bool,
) -> bool {
    // Counted from zero: were the fact plain to see, it would be dropped before it is of use.
    for passed in 0..part.end.min(len).saturating_sub(part.start) {
        let at = part.start + passed;
        // SAFETY: the loop ends at the lesser of the two.
        unsafe {
            assume(at < len);
            assume(at < part.end);
        }
        if !each(at) {
            return false;
        }
    }
    true
}

/// Marks its branch as the one to spend no registers on.
#[cold]
#[inline]
pub(crate) fn rarely() {}
