//! A large stack for `main`: a region where there are any, and else a thread's.

use std::process::{ExitCode, Termination};

use crate::stack::{MAX_STACK, RESERVE, STACK, here, on_large_stack, on_region};

pub fn run_main<T: Termination + 'static>(main: fn() -> T) -> ExitCode {
	for bytes in [MAX_STACK, 256 << 20, 64 << 20].iter().filter(|_| on_region(&mut drop).is_none()) {
		let work = move || (STACK.set([0, here() - bytes + RESERVE, 0]), main().report()).1;
		if let Ok(thread) = std::thread::Builder::new().stack_size(*bytes).spawn(work) {
			return thread.join().unwrap_or(101.into());
		}
	}
	on_large_stack(MAX_STACK, || main().report())
}
