//! Room to drop results. Each may own the one before it, as in a list of `Rc`s, and dropping the last
//! then recurses once for each state, in code that never looks at the stack.

use std::mem::needs_drop;

use super::gauge::{RESERVE, here};
use super::room::{NO_ROOM, ROOM, Restore, Room, Segment};
use super::rooms::switch;
use super::thread_bounds::address_space;

/// What dropping one link may take in a debug build. It is address space only, until it is used.
const BYTES_PER_STATE: usize = 1 << 10;
const MOST_BYTES: usize = (1usize << 30).saturating_mul(8) / 2;

/// Any thread has room for so many.
const FEW_STATES: usize = 32;

/// Runs `work`, which may drop values of the type `T` that were built over so many `states`.
#[inline(always)]
pub(crate) fn with_room_to_drop<T, R>(states: usize, work: impl FnOnce() -> R) -> R {
    if !needs_drop::<T>() || states <= FEW_STATES {
        return work();
    }
    let (mut work, mut result) = (Some(work), None);
    with_room(states.saturating_mul(BYTES_PER_STATE), &mut || {
        result = work.take().map(|work| work());
    });
    result.expect("it has run")
}

/// With less, if there is no memory for that.
fn with_room(mut bytes: usize, work: &mut dyn FnMut()) {
    let outer = ROOM.get();
    let limits = match outer.is_in_use() {
        true if here() - outer.bottom > bytes => return work(),
        true => Room { used: outer.depth(), ..outer },
        false => Room { reserve: RESERVE, ..NO_ROOM },
    };
    let (_restore, mut has_run) = (Restore(outer), false);
    if bytes > RESERVE {
        // A sweep needs most of it for its cells.
        bytes = bytes.min(MOST_BYTES).min(address_space() / 8);
    }
    while !has_run && bytes > 0 {
        let is_first = bytes <= RESERVE && !outer.is_in_use();
        switch(if is_first { Segment::First } else { Segment::Single }, bytes, limits, &mut || {
            has_run = true;
            work();
        });
        bytes = if bytes > RESERVE { bytes / 4 } else { 0 };
    }
    if !has_run {
        work();
    }
}
