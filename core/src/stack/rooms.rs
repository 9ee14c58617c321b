//! Recursion across segments of stack.
//!
//! An outermost call moves to a segment of our own at once, unless its thread has more to offer.

use std::cell::Cell;

use super::gauge::{FLOOR, RESERVE, ceiling_within, here, is_low, too_deep};
use super::no_segments::{CAN_SWITCH, with_segment};
use super::thread_bounds::{ThreadStack, thread_stack};
use crate::frames::Caller;
use crate::site::Site;

/// After a crossing, the boundary moves down by [`NUDGE`], out of this much slack. A loop of
/// calls that sits on a boundary therefore crosses it once, not once per call.
const SLACK: usize = 1 << 20;
const NUDGE: usize = 1 << 10;

/// The segment in use.
#[derive(Clone, Copy)]
struct Room {
    top: usize,
    bottom: usize,
    /// Where recursion moves on to the next segment.
    boundary: usize,
    slack: usize,
    /// The bytes in use on earlier segments.
    used: usize,
    /// The bytes that all segments together may use.
    ceiling: usize,
}

const NO_ROOM: Room = Room { top: 0, bottom: 0, boundary: 0, slack: 0, used: 0, ceiling: 0 };

thread_local! {
    static ROOM: Cell<Room> = const { Cell::new(NO_ROOM) };
}

impl Room {
    /// The floor is the boundary or the ceiling, whichever comes first.
    #[inline(always)]
    fn install(self) {
        ROOM.with(|room| room.set(self));
        let allowed = self.ceiling.saturating_sub(self.used);
        FLOOR.with(|floor| floor.set(self.boundary.max(self.top.saturating_sub(allowed))));
    }

    /// The stack from here down to `bottom`.
    #[inline(always)]
    fn down_to(bottom: usize, used: usize, ceiling: usize) -> Self {
        let boundary = bottom + RESERVE + SLACK;
        Room { top: here(), bottom, boundary, slack: SLACK, used, ceiling }
    }

    /// A body may move to a stack of its own making, as with the `stacker` crate.
    fn is_in_use(self) -> bool {
        (self.bottom..self.top).contains(&here())
    }

    fn depth(self) -> usize {
        self.used + self.top.saturating_sub(here())
    }
}

/// Installs a room when dropped, so that unwinding restores it too.
struct Restore(Room);

impl Drop for Restore {
    fn drop(&mut self) {
        self.0.install();
    }
}

/// Runs an outermost call.
#[inline]
pub(crate) fn enter<K, R>(site: &Site<K>, work: impl FnOnce() -> R) -> R {
    run_via(site, None, work, |work| open(site.stack_limit, work))
}

/// Runs `work` on the next segment.
#[cold]
#[inline(never)]
pub(crate) fn grow<K, R>(site: &Site<K>, caller: Caller<'_>, work: impl FnOnce() -> R) -> R {
    run_via(site, caller, work, move_on)
}

/// Keeps the segment handling free of generics. `via` runs the work, or declines to.
#[inline]
fn run_via<K, R>(
    site: &Site<K>,
    caller: Caller<'_>,
    work: impl FnOnce() -> R,
    via: impl FnOnce(&mut dyn FnMut()),
) -> R {
    let (mut work, mut result) = (Some(work), None);
    via(&mut || result = work.take().map(|work| work()));
    result.unwrap_or_else(|| too_deep(site, caller, ROOM.get().depth() > ROOM.get().ceiling))
}

fn open(max_stack: usize, work: &mut dyn FnMut()) {
    let outer = ROOM.get();
    let _restore = Restore(outer);
    if outer.is_in_use() {
        // A solve inside another's body.
        let ceiling = ceiling_within(outer.ceiling, outer.depth(), max_stack);
        Room { ceiling, ..outer }.install();
        if is_low() { move_on(work) } else { work() }
    } else if !CAN_SWITCH {
        Room { top: here(), ceiling: max_stack, ..NO_ROOM }.install();
        work();
    } else if let Some(own) = large_stack() {
        let room = Room::down_to(own.bottom, 0, max_stack);
        Room { boundary: room.boundary.max(own.lowest), ..room }.install();
        work();
    } else {
        switch(0, max_stack, work);
    }
}

/// The thread's own stack, if that is in use and has more left than a first segment.
#[inline]
fn large_stack() -> Option<ThreadStack> {
    let own = thread_stack();
    (own.bottom + 2 * RESERVE + SLACK..own.top).contains(&here()).then_some(own)
}

fn move_on(work: &mut dyn FnMut()) {
    let room = ROOM.get();
    let nudge = NUDGE.min(room.slack);
    let _restore =
        Restore(Room { boundary: room.boundary - nudge, slack: room.slack - nudge, ..room });
    if !room.is_in_use() {
        // Whoever made this stack must see to its size.
        NO_ROOM.install();
        work();
    } else if room.depth() < room.ceiling {
        switch(room.depth(), room.ceiling, work);
    }
}

#[inline(always)]
fn switch(used: usize, ceiling: usize, work: &mut dyn FnMut()) {
    with_segment(used == 0, RESERVE + SLACK, |bottom| {
        Room::down_to(bottom, used, ceiling).install();
        work();
    });
}
