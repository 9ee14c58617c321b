//! Recursion bounded by `max_stack` rather than by the thread's stack. Each miss compares the stack
//! pointer with a floor.

mod gauge;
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

pub(crate) use self::gauge::is_low;
pub(crate) use self::rooms::{enter, grow};
