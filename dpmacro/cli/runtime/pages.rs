//! Advice to the processor, under the library's names. A bundle gives none on its lists to the system.

pub fn will_fill<T>(_: &[T]) {}

#[inline(always)]
pub fn prefetch(_address: usize) {
	#[cfg(target_arch = "x86_64")]
	// SAFETY: every x86-64 has the instruction, which never faults.
	unsafe {
		std::arch::x86_64::_mm_prefetch::<3>(_address as *const i8);
	}
}
