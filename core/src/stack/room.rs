//! The stretch of stack that this thread's solve is running on.

use std::cell::Cell;

use super::gauge::{FLOOR, here};

/// After a crossing, the boundary moves down a little, out of this much slack. A loop of calls that
/// sits on a boundary therefore crosses it once, not once per call.
pub(super) const SLACK: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) top: usize,
    pub(super) bottom: usize,
    /// Where recursion moves on to the next segment.
    pub(super) boundary: usize,
    /// What is left to the body below the lowest boundary.
    pub(super) reserve: usize,
    /// The bytes in use on earlier segments.
    pub(super) used: usize,
    /// The bytes that all segments together may use.
    pub(super) ceiling: usize,
}

pub(super) const NO_ROOM: Room =
    Room { top: 0, bottom: 0, boundary: 0, reserve: 0, used: 0, ceiling: 0 };

thread_local! {
    pub(super) static ROOM: Cell<Room> = const { Cell::new(NO_ROOM) };
}

/// What a segment is for, which decides what becomes of it afterwards.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Segment {
    /// The thread keeps it, so what it touches stays resident, like any stack.
    First,
    /// It is kept for as long as the outermost call, which may come as deep again.
    Later,
    /// It is large, and mostly stays untouched.
    Single,
}

impl Room {
    /// The floor is the boundary or the ceiling, whichever comes first.
    #[inline(always)]
    pub(super) fn install(self) {
        ROOM.with(|room| room.set(self));
        let allowed = self.ceiling.saturating_sub(self.used);
        FLOOR.with(|floor| floor.set(self.boundary.max(self.top.saturating_sub(allowed))));
    }

    /// With the same limits, the stack from here down to `bottom`.
    #[inline(always)]
    pub(super) fn down_to(self, bottom: usize) -> Self {
        Room { top: here(), bottom, boundary: bottom + self.reserve + SLACK, ..self }
    }

    /// A body may move to a stack of its own making, as with the `stacker` crate.
    pub(super) fn is_in_use(self) -> bool {
        (self.bottom..self.top).contains(&here())
    }

    pub(super) fn depth(self) -> usize {
        self.used + self.top.saturating_sub(here())
    }
}

/// Installs a room when dropped, so that unwinding restores it too.
pub(super) struct Restore(pub(super) Room);

impl Drop for Restore {
    fn drop(&mut self) {
        self.0.install();
    }
}
