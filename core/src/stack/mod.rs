//! Recursion bounded by `max_stack` rather than by the thread's stack.
//!
//! A thread's remaining stack cannot be known portably, so an outermost call moves to a segment
//! of our own at once. From there each miss compares the stack pointer with a floor.

#[cfg(bundled)]
mod main_thread;
// Where stacks can be switched, `segments.rs` takes the place of `thread_stack.rs`.
#[cfg_attr(
    all(
        not(bundled),
        any(
            all(windows, any(target_arch = "x86_64", target_arch = "x86")),
            all(
                unix,
                any(
                    target_arch = "x86_64",
                    target_arch = "x86",
                    target_arch = "aarch64",
                    target_arch = "riscv64",
                    target_arch = "loongarch64"
                )
            )
        )
    ),
    path = "segments.rs"
)]
mod thread_stack;

use std::cell::Cell;
use std::mem::MaybeUninit;

use self::thread_stack::with_segment;
use crate::error::{Cause, FailureKind};
use crate::frames::{Caller, latest_keys};
use crate::site::Site;

const TOO_DEEP: Cause = (FailureKind::TooDeep, "recursion too deep");

/// Left below the floor for the body's own frame and whatever it calls: as much as a main thread
/// has, so that a body that ran there still runs. It is address space only, until it is used.
const RESERVE: usize = 8 << 20;

/// After a crossing, the boundary moves down by [`NUDGE`], out of this much slack. A loop of
/// calls that sits on a boundary therefore crosses it once, not once per call.
const SLACK: usize = 1 << 20;
const NUDGE: usize = 1 << 10;

/// The segment in use. Stacks grow towards lower addresses.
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
    /// The boundary or the ceiling, whichever comes first.
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

impl Room {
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

#[inline(always)]
fn here() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

/// Whether the next call must go through [`grow`].
#[inline(always)]
pub(crate) fn is_low() -> bool {
    here() < FLOOR.with(Cell::get)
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
    result.unwrap_or_else(|| site.raise(TOO_DEEP, &exhausted(site.stack_limit, caller)))
}

fn open(max_stack: usize, work: &mut dyn FnMut()) {
    let outer = ROOM.get();
    let _restore = Restore(outer);
    if (outer.boundary.saturating_sub(RESERVE)..outer.top).contains(&here()) {
        // A solve inside another's body. An endless chain of those must meet a ceiling as well.
        let ceiling = outer.depth().saturating_add(max_stack).min(outer.ceiling.max(max_stack));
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

fn exhausted(max_stack: usize, caller: Caller<'_>) -> String {
    let room = ROOM.get();
    let cause = if room.depth() > room.ceiling { "passed" } else { "ran out of memory below" };
    let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
    format!("the stack {cause} max_stack = {max_stack} bytes{}", keys.unwrap_or_default())
}
