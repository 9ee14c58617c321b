//! Recursion that is bounded by `max_stack`, and not by the thread's stack.
//!
//! On x86-64 Linux a solve moves to a *region*: addresses far from all that the system maps by itself, of which only
//! the part in use counts against a judge's limit. That needs no thread and no `setrlimit`. No `extern` block suits
//! both Rust 1.75 and edition 2024, so the system is called directly.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

use crate::failure::fail;

pub const MAX_STACK: usize = 2 << 30;
/// What a body, with all else that it calls, has at any depth.
pub const RESERVE: usize = 8 << 20;
/// The length of a region, 16 GiB.
const SPAN: usize = (usize::MAX >> 30) + 1;

// The top of this thread's region, or zero; the floor, below which less than the reserve is mapped; and the limit
// that `max_stack` sets. Stacks grow down.
thread_local!(pub static STACK: Cell<[usize; 3]> = const { Cell::new([0; 3]) });

/// The page that the stack has come to.
#[inline(always)]
pub fn here() -> usize {
	let mark = MaybeUninit::<u8>::uninit();
	mark.as_ptr() as usize & !4095
}

/// Calls `mmap` (9), `munmap` (11) or `madvise` (28). Returns whether it has mapped the addresses, which no other target does.
///
/// # Safety
/// The call must change no memory that is in use.
unsafe fn system(mut call: usize, low: usize, high: usize, mode: usize, flags: usize) -> bool {
	#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
	// SAFETY: the caller vouches for it.
	unsafe {
		std::arch::asm!("syscall", inout("rax") call, in("rdi") low, in("rsi") high - low, in("rdx") mode, in("r10") flags,
			in("r8") !0_usize, in("r9") 0_usize, clobber_abi("C"));
	}
	call == low
}

/// Maps a region afresh below `high`. Plain recursion, which never looks at the stack, can then go as deep as a solve.
///
/// # Safety
/// No frame may lie there.
unsafe fn map_below(top: usize, high: usize) -> bool {
	let (low, sure) = (high.min(top - MAX_STACK) - 2 * RESERVE, high - 2 * RESERVE);
	// SAFETY: all of it lies below `high`.
	let map = |low, high, flags| unsafe { system(9, low, high, 3, flags) };
	// Where address space is limited, each of these pages grows down by itself, as far as a stack may, and there meets the next.
	map(low, high, 0x4032) || (map(sure, high, 0x4032), (low..=sure).rev().step_by(RESERVE).all(|at| map(at - 4096, at, 0x4132))).0
}

/// Makes room for one more level of recursion.
#[inline(always)]
pub fn check_stack(name: &str) {
	#[cold]
	#[inline(never)]
	fn grow(name: &str) {
		let ([top, _, limit], high) = (STACK.get(), here() - 65536);
		// SAFETY: this frame is small and the last, so it lies below them all, and the limit keeps it in the region. The advice is to use huge pages.
		if high < limit || top == 0 || unsafe { !map_below(top, high) || system(28, high - 2 * RESERVE, high, 14, 0) } {
			fail(format!("recursion too deep in {name}: the stack {}", if high < limit { "passed max_stack" } else { "ran out of memory" }));
		}
		STACK.set([top, high - RESERVE, limit]);
	}
	if here() < STACK.get()[1].max(STACK.get()[2]) {
		grow(name);
	}
}

/// Gives back what a deep solve has used, and returns the new floor.
#[inline(never)]
fn shrink() -> usize {
	let ([top, floor, _], at) = (STACK.get(), here() - 65536);
	// SAFETY: this frame is small and the last, so none lies below `at`.
	if top > 0 && floor + 2 * RESERVE < at && unsafe { system(11, top - SPAN, at, 0, 0) | map_below(top, at) } { at - RESERVE } else { floor }
}

/// Runs an outermost call.
pub fn on_large_stack<R>(max_stack: usize, work: impl FnOnce() -> R) -> R {
	let (mut work, mut result, outer) = (Some(work), None, STACK.get());
	let mut limited = |[top, floor, _]: [usize; 3]| {
		// An endless chain of solves in each other's bodies must meet a limit too.
		STACK.set([top, floor, here().saturating_sub(max_stack).max(top.saturating_sub(max_stack.max(MAX_STACK).min(SPAN / 8 * 7)))]);
		result = work.take().map(|work| catch_unwind(AssertUnwindSafe(work)));
		STACK.set([outer[0], shrink(), outer[2]]);
	};
	if outer[0] > 0 || on_region(&mut limited).map(|()| STACK.set(outer)).is_none() {
		limited(outer);
	}
	result.unwrap().unwrap_or_else(|payload| resume_unwind(payload))
}

/// Runs `work` on a region if there is one. It aborts if that unwinds.
pub fn on_region(mut work: &mut dyn FnMut([usize; 3])) -> Option<()> {
	/// Whether a thread is on each region that has been made.
	static REGIONS: Mutex<Vec<bool>> = Mutex::new(Vec::new());
	extern "C" fn arrive(work: &mut &mut dyn FnMut([usize; 3]), top: usize) {
		work([top, top - RESERVE, 0]);
	}
	let mut regions = REGIONS.lock().ok()?;
	let slot = regions.iter().take_while(|&&taken| taken).count();
	let top = SPAN * (2049 + slot);
	// There is room for 512, or with addresses of 32 bits for none.
	// SAFETY: a region that is mapped here is a new one.
	if slot == regions.len() && slot < SPAN >> 25 && unsafe { map_below(top, top) } {
		regions.push(true);
	}
	*regions.get_mut(slot)? = true;
	drop(regions);
	#[cfg(target_arch = "x86_64")]
	// SAFETY: the region is mapped, and ours alone. The zeros above the first frame end a backtrace.
	unsafe {
		std::arch::asm!("xchg rsp, r12", "call {}", "mov rsp, r12", sym arrive, in("rdi") &mut work, in("rsi") top,
			inout("r12") top - 4096 => _, clobber_abi("C"));
	}
	REGIONS.lock().ok().map(|mut regions| regions[slot] = false)
}
