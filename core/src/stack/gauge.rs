//! How far the stack may grow, wherever it is.

use std::cell::Cell;
use std::mem::MaybeUninit;

use crate::error::{Error, FailureKind};
use crate::frames::{Caller, has_left_ranges, latest_keys};
use crate::site::Site;

/// Left below the floor for the body's own frame and whatever it calls: as much as a main thread
/// has, so that a body that ran there still runs. It is address space only, until it is used.
pub(super) const RESERVE: usize = 8 << 20;

/// From this many bytes on, a result's copies in one frame count beside the [`RESERVE`].
pub(super) const LARGE_RESULT: usize = 4 << 10;

/// The [`RESERVE`] where results have the type `V`. A debug build has room for each copy of one, in each
/// copy of the body that it inlines.
#[inline(always)]
pub(super) fn reserve_for<V>() -> usize {
    const COPIES: usize = 256;
    const MOST_BYTES: usize = 512 << 20;
    RESERVE + (size_of::<V>() / LARGE_RESULT * LARGE_RESULT).saturating_mul(COPIES).min(MOST_BYTES)
}

thread_local! {
    pub(super) static FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// Stacks grow towards lower addresses.
#[inline(always)]
pub(super) fn here() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

/// Whether the next call must go through [`grow`].
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_low() -> bool {
    here() < FLOOR.with(Cell::get)
}

/// The bytes that may be in use during a solve that begins at `depth`, inside one with the `outer`
/// ceiling. An endless chain of solves in each other's bodies must meet a ceiling as well.
#[inline]
pub(super) fn ceiling_within(outer: usize, depth: usize, max_stack: usize) -> usize {
    depth.saturating_add(max_stack).min(outer.max(max_stack))
}

pub(super) fn too_deep<K>(site: &Site<K>, caller: Caller<'_>, is_past_ceiling: bool) -> ! {
    let cause = if is_past_ceiling { "passed" } else { "ran out of memory below" };
    let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
    let detail = format!("the stack {cause} max_stack = {} bytes", site.stack_limit);
    let error = site
        .error((FailureKind::TooDeep, "recursion too deep"), &(detail + &keys.unwrap_or_default()));
    site.fail_with(Error { is_runaway: has_left_ranges(caller), ..error })
}
