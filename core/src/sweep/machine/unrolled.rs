//! A short loop with no loop in it.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use crate::limits::MOST_OFFSETS;

/// `for n in 0..N`. The optimiser unrolls loops too late for the comparisons in them to fold, and
/// deletes one that holds nothing but facts.
#[inline(always)]
pub(crate) fn unrolled<const N: usize>(mut each: impl FnMut(usize)) {
    macro_rules! rounds {
        ($($n:literal)*) => {
            const _: [usize; MOST_OFFSETS] = [$($n),*];
            $(if $n < N { each($n) })*
        };
    }
    assert!(N <= MOST_OFFSETS);
    rounds!(0 1 2 3 4 5 6 7 8 9 10 11);
}
