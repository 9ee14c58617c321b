//! Loops whose cells do not read each other, compiled for AVX2 too and picked at run time.

/// Calls `work`, which should be `#[inline(always)]`, with the other arguments. Only of arguments does the optimiser
/// know that writing `out` changes nothing else.
#[inline(never)]
pub fn with_vectors<A, B, V>(a: &A, b: &B, out: &mut [V], work: impl FnOnce(&A, &B, &mut [V]) -> usize) -> usize {
	#[cfg(target_arch = "x86_64")]
	if is_x86_feature_detected!("avx2") {
		#[target_feature(enable = "avx2")]
		unsafe fn avx2<A, B, V>(a: &A, b: &B, out: &mut [V], work: impl FnOnce(&A, &B, &mut [V]) -> usize) -> usize {
			work(a, b, out)
		}
		// SAFETY: the processor has it.
		return unsafe { avx2(a, b, out, work) };
	}
	work(a, b, out)
}
