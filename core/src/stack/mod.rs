//! Recursion bounded by `max_stack` rather than by the thread's stack. Each miss compares the stack
//! pointer with a floor.

#[cfg(bundled)]
mod main_thread;
#[cfg(not(bundled))]
mod rooms;
// Where stacks can be switched, `segments.rs` takes the place of `thread_stack.rs`.
#[cfg(not(bundled))]
#[cfg_attr(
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
    ),
    path = "segments.rs"
)]
mod thread_stack;

use std::cell::Cell;
use std::mem::MaybeUninit;

pub(crate) use self::rooms::{enter, grow};
use crate::error::FailureKind;
use crate::frames::{Caller, latest_keys};
use crate::site::Site;

/// Left below the floor for the body's own frame and whatever it calls: as much as a main thread
/// has, so that a body that ran there still runs. It is address space only, until it is used.
const RESERVE: usize = 8 << 20;

thread_local! {
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// Stacks grow towards lower addresses.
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

/// The bytes that may be in use during a solve that begins at `depth`, inside one with the `outer`
/// ceiling. An endless chain of solves in each other's bodies must meet a ceiling as well.
#[inline]
fn ceiling_within(outer: usize, depth: usize, max_stack: usize) -> usize {
    depth.saturating_add(max_stack).min(outer.max(max_stack))
}

fn too_deep<K>(site: &Site<K>, caller: Caller<'_>, is_past_ceiling: bool) -> ! {
    let cause = if is_past_ceiling { "passed" } else { "ran out of memory below" };
    let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
    let detail = format!("the stack {cause} max_stack = {} bytes", site.stack_limit);
    site.raise((FailureKind::TooDeep, "recursion too deep"), &(detail + &keys.unwrap_or_default()))
}
