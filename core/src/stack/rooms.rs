//! Recursion across segments of stack.
//!
//! An outermost call moves to a segment of our own at once, unless its thread has more to offer.

use std::cell::Cell;

use super::descent::note_if_long;
use super::gauge::{RESERVE, ceiling_within, here, is_low, reserve_for, too_deep};
use super::no_segments::{CAN_SWITCH, with_segment};
use super::room::{NO_ROOM, ROOM, Restore, Room, SLACK, Segment};
use super::thread_bounds::{ThreadStack, thread_stack};
use crate::frames::Caller;
use crate::site::Site;

/// What a segment has for recursion, above its reserve.
const FIRST_BYTES: usize = RESERVE;
const LATER_BYTES: usize = 64 << 20;

/// How far a boundary moves after a crossing.
const NUDGE: usize = 1 << 10;

/// Runs an outermost call, whose results have the type `V`.
#[inline]
pub(crate) fn enter<V, K, R>(site: &Site<K>, work: impl FnOnce() -> R) -> R {
    run_via(site, None, work, |work| open(site.stack_limit, reserve_for::<V>(), work))
}

/// Whether this is inside [`enter`].
#[inline]
pub(crate) fn has_entered() -> bool {
    ROOM.with(Cell::get).is_in_use()
}

/// Runs `work` on the next segment.
#[cold]
#[inline(never)]
pub(crate) fn grow<K, R>(site: &Site<K>, caller: Caller<'_>, work: impl FnOnce() -> R) -> R {
    note_if_long(site.origin, caller);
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

fn open(max_stack: usize, reserve: usize, work: &mut dyn FnMut()) {
    let outer = ROOM.get();
    let _restore = Restore(outer);
    let limits = Room { ceiling: max_stack, reserve, ..NO_ROOM };
    if outer.is_in_use() {
        // A solve inside another's body.
        let ceiling = ceiling_within(outer.ceiling, outer.depth(), max_stack);
        let more = if CAN_SWITCH { reserve.saturating_sub(outer.reserve) } else { 0 };
        Room { ceiling, boundary: outer.boundary + more, reserve: outer.reserve + more, ..outer }
            .install();
        if is_low() { move_on(work) } else { work() }
    } else if !CAN_SWITCH {
        Room { top: here(), reserve: 0, ..limits }.install();
        work();
    } else if let Some(own) = large_stack(reserve) {
        let room = limits.down_to(own.bottom);
        Room { boundary: room.boundary.max(own.lowest), ..room }.install();
        work();
    } else {
        switch(Segment::First, FIRST_BYTES, limits, work);
    }
}

/// The thread's own stack, if that is in use and has more left than a first segment.
#[inline]
fn large_stack(reserve: usize) -> Option<ThreadStack> {
    let own = thread_stack();
    (own.bottom + FIRST_BYTES + reserve + SLACK..own.top).contains(&here()).then_some(own)
}

fn move_on(work: &mut dyn FnMut()) {
    let room = ROOM.get();
    let boundary = room.boundary.saturating_sub(NUDGE).max(room.bottom + room.reserve);
    let _restore = Restore(Room { boundary, ..room });
    if !room.is_in_use() {
        // Whoever made this stack must see to its size.
        NO_ROOM.install();
        work();
    } else if room.depth() < room.ceiling {
        switch(Segment::Later, LATER_BYTES, Room { used: room.depth(), ..room }, work);
    }
}

/// Runs `work` with the `limits` of a room, on a segment that has `bytes` above its reserve, if there is memory for one.
#[inline(always)]
pub(super) fn switch(kind: Segment, bytes: usize, limits: Room, work: &mut dyn FnMut()) {
    with_segment(kind, bytes + limits.reserve + SLACK, |bottom| {
        limits.down_to(bottom).install();
        work();
    });
}
