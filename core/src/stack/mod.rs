//! Recursion bounded by `max_stack` rather than by the thread's stack. Each miss compares the stack
//! pointer with a floor.

mod descent;
mod drops;
mod gauge;
mod room;
mod rooms;
// Where stacks can be switched, `segments.rs` takes the place of `no_segments.rs`. Miri runs no assembly.
#[cfg_attr(
    all(
        not(miri),
        any(
            all(windows, any(target_arch = "x86_64", target_arch = "x86")),
            all(
                unix,
                any(
                    target_arch = "x86_64",
                    target_arch = "x86",
                    target_arch = "aarch64",
                    all(target_arch = "arm", not(target_vendor = "apple")),
                    target_arch = "riscv64",
                    target_arch = "riscv32",
                    target_arch = "loongarch64",
                    all(target_arch = "powerpc64", target_abi = "elfv2")
                )
            )
        )
    ),
    path = "segments.rs"
)]
mod no_segments;
#[cfg(all(unix, not(miri)))]
#[allow(dead_code)] // Where there are no segments.
mod overflow;
mod thread_bounds;

use std::mem::size_of;

pub(crate) use self::drops::with_room_to_drop;
use self::gauge::LARGE_RESULT;
pub(crate) use self::gauge::is_low;
pub(crate) use self::rooms::{enter, grow, has_entered};
pub(crate) use self::thread_bounds::address_space;
use crate::site::Site;

/// [`enter`] at once, if the frames on the way to a solve hold results too large for a thread's own stack.
#[inline(always)]
pub(crate) fn enter_if_large<V, K, R>(site: &Site<K>, work: impl FnOnce() -> R) -> R {
    if size_of::<V>() >= LARGE_RESULT { enter::<V, K, R>(site, work) } else { work() }
}
