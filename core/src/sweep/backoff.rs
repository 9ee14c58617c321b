//! The one way in which a call depends on earlier ones. A panic costs more than a small table, and prints a message. So a
//! function whose small sweeps panic on every call tries them ever more seldom, until one does not.

use std::cell::Cell;

use crate::site::Origin;

/// Top-down takes ten times as long as a panic over this many cells.
const MOST_CELLS: usize = 1 << 14;

/// So many panics in a row change nothing, and there are never more calls than this between two tries.
const TOLERATED: u32 = 8;
const LONGEST_PAUSE: u32 = 1024;

thread_local! {
    /// A function's address, and its calls since a sweep last ended without a panic.
    static STREAKS: [Cell<(usize, u32)>; 16] = const { [const { Cell::new((0, 0)) }; 16] };
}

pub(super) struct Backoff {
    origin: &'static Origin,
    calls: u32,
}

impl Backoff {
    #[inline]
    pub(super) fn of(origin: &'static Origin, cells: usize) -> Option<Self> {
        (cells <= MOST_CELLS).then(|| {
            let (owner, streak) = STREAKS.with(|all| all[slot(origin) % all.len()].get());
            Backoff { origin, calls: if owner == address(origin) { streak } else { 0 } }
        })
    }

    #[inline]
    pub(super) fn skips_this_call(&self) -> bool {
        self.calls >= TOLERATED
            && !(self.calls.is_power_of_two() || self.calls.is_multiple_of(LONGEST_PAUSE))
    }

    /// A call that was skipped counts as a panic.
    #[inline]
    pub(super) fn end_call(&self, has_panicked: bool) {
        if has_panicked || self.calls > 0 {
            let calls = if has_panicked { self.calls.wrapping_add(1) } else { 0 };
            STREAKS
                .with(|all| all[slot(self.origin) % all.len()].set((address(self.origin), calls)));
        }
    }
}

#[inline]
fn address(origin: &Origin) -> usize {
    std::ptr::from_ref(origin).addr()
}

#[inline]
fn slot(origin: &Origin) -> usize {
    origin.place.1 as usize
}
