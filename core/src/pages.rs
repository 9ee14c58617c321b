//! Advice to the system and the processor about large blocks of memory.

/// For memory that will be filled without gaps. It saves most page faults, and most of the time that
/// scattered reads take to find their pages.
#[inline]
pub(crate) fn use_huge_pages(start: usize, bytes: usize) {
    advise(start, bytes, true);
}

/// For memory that will mostly stay untouched, where a system would use them unasked.
#[inline]
pub(crate) fn avoid_huge_pages(start: usize, bytes: usize) {
    advise(start, bytes, false);
}

/// Only Linux takes such advice.
#[inline]
#[allow(unsafe_code)]
#[cfg_attr(any(miri, not(target_os = "linux")), allow(unused_variables))]
fn advise(start: usize, bytes: usize, is_for_huge: bool) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        const HUGE: usize = 2 << 20;
        if bytes >= 2 * HUGE {
            // From its first page, as a mapping that is advised whole can still grow in place.
            // Where pages are larger, the advice may be refused.
            let low = start / 4096 * 4096;
            let advice = if is_for_huge { libc::MADV_HUGEPAGE } else { libc::MADV_NOHUGEPAGE };
            // SAFETY: this advice changes no contents, wherever it lands.
            unsafe { libc::madvise(low as *mut libc::c_void, start + bytes - low, advice) };
        }
    }
}

/// [`use_huge_pages`] for all the room that `list` has.
#[inline]
pub(crate) fn will_fill<T>(list: &Vec<T>) {
    use_huge_pages(list.as_ptr() as usize, list.capacity() * std::mem::size_of::<T>());
}

/// Begins to load the memory at `address`, which may be any.
#[inline(always)]
#[allow(unsafe_code)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
}
