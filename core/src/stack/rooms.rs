//! Recursion across segments of stack.
//!
//! A thread's remaining stack cannot be known portably, so an outermost call moves to a segment
//! of our own at once.

use std::cell::Cell;

use super::gauge::{FLOOR, RESERVE, ceiling_within, here, is_low, too_deep};
use super::thread_stack::with_segment;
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
    /// Where recursion moves on to the next segment.
    boundary: usize,
    slack: usize,
    /// The bytes in use on earlier segments.
    used: usize,
    /// The bytes that all segments together may use.
    ceiling: usize,
}

const NO_ROOM: Room = Room { top: 0, boundary: 0, slack: 0, used: 0, ceiling: 0 };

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
    if (outer.boundary.saturating_sub(RESERVE)..outer.top).contains(&here()) {
        // A solve inside another's body.
        let ceiling = ceiling_within(outer.ceiling, outer.depth(), max_stack);
        Room { ceiling, ..outer }.install();
        if is_low() { move_on(work) } else { work() }
    } else {
        switch(0, max_stack, work);
    }
}

fn move_on(work: &mut dyn FnMut()) {
    let room = ROOM.get();
    let nudge = NUDGE.min(room.slack);
    let _restore =
        Restore(Room { boundary: room.boundary - nudge, slack: room.slack - nudge, ..room });
    if room.depth() < room.ceiling {
        switch(room.depth(), room.ceiling, work);
    }
}

#[inline(always)]
fn switch(used: usize, ceiling: usize, work: &mut dyn FnMut()) {
    with_segment(used == 0, RESERVE + SLACK, |bottom| {
        let boundary = bottom + RESERVE + SLACK;
        Room { top: here(), boundary, slack: SLACK, used, ceiling }.install();
        work();
    });
}
