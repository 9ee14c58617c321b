//! A bundle's stack where a judge limits address space, on x86-64 Linux: a region that is mapped
//! only as far as the recursion has come. A thread's stack would count in full, and so would the
//! arena that its first allocation reserves.
//!
//! No `extern` block suits both Rust 1.75 and edition 2024, so the system is called directly.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::gauge::{RESERVE, here};

/// Far from anything that the system maps by itself.
const TOP: usize = (usize::MAX >> 19) + 1;
const STEP: usize = 2 * RESERVE;

thread_local! {
    /// The lowest address of the stack that this thread's solves run on, or zero if it is not known.
    pub(super) static BOTTOM: Cell<usize> = const { Cell::new(0) };
    static HAS_REGION: Cell<bool> = const { Cell::new(false) };
}

/// One of `mmap`, `munmap`, `getrlimit` and `setrlimit`; -1 on other targets.
unsafe fn system(mut number: usize, a: usize, b: usize) -> usize {
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    // SAFETY: the caller vouches for the call. For `mmap`, the rest asks for private, writable memory
    // in that very place, which grows down like any stack when a body's own calls need more.
    unsafe {
        std::arch::asm!("syscall", inout("rax") number, in("rdi") a, in("rsi") b, in("rdx") 3,
            in("r10") 0x132, in("r8") !0usize, in("r9") 0, clobber_abi("C"));
        return number;
    }
    !0
}

/// Readies the main thread for solves, if this target can.
pub(super) fn claim_main_thread() -> bool {
    let mut limits = [0usize; 2];
    // SAFETY: they write and read the two limits of the stack.
    unsafe {
        if system(97, 3, limits.as_mut_ptr() as usize) != 0 {
            return false;
        }
        // Plain recursion may then take what the judge allows.
        system(160, 3, [limits[1]; 2].as_ptr() as usize);
    }
    HAS_REGION.set(true);
    BOTTOM.set(TOP);
    true
}

/// Maps more of the region, if this thread has one.
pub(super) fn extend_region() -> bool {
    let low = BOTTOM.get().wrapping_sub(STEP);
    let is_unused = HAS_REGION.get() && here() > BOTTOM.get() + 4096;
    // SAFETY: nothing but this stack is mapped there, and no frame of it lies that low.
    let is_mapped = is_unused && unsafe { system(9, low, STEP) } == low;
    if is_mapped {
        BOTTOM.set(low);
    }
    is_mapped
}

/// Runs `work` on the region, if this thread has one and is not on it yet.
#[inline]
pub(super) fn on_region<R>(work: impl FnOnce() -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    switch(&mut || result = work.take().map(|work| catch_unwind(AssertUnwindSafe(work))));
    result.unwrap().unwrap_or_else(|payload| resume_unwind(payload))
}

fn switch(mut work: &mut dyn FnMut()) {
    extern "C" fn on_arrival(work: &mut &mut dyn FnMut()) {
        work();
    }
    if !(HAS_REGION.get() && here() > TOP && (BOTTOM.get() < TOP || extend_region())) {
        return work();
    }
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the region is mapped and not in use, and `work` does not unwind. The zeros above
    // the first frame end a backtrace. Afterwards no frame is left on what is unmapped.
    unsafe {
        std::arch::asm!("xchg rsp,r12", "call {}", "mov rsp,r12", sym on_arrival, in("rdi") &mut work,
            inout("r12") TOP - 4096 => _, clobber_abi("C"));
        if BOTTOM.get() < TOP - STEP {
            system(11, BOTTOM.get(), TOP - STEP - BOTTOM.replace(TOP - STEP));
        }
    }
}
