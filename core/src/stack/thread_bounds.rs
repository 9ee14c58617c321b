//! Where this thread's own stack lies. Libraries that tell this need a C compiler.
#![allow(unsafe_code)]

use std::cell::Cell;

/// With limited address space, recursion takes only so much of it. Segments fail with a message.
const CAUTIOUS_BYTES: usize = 16 << 20;

/// All zero if the system does not say.
#[derive(Clone, Copy, Default)]
pub(super) struct ThreadStack {
    pub(super) bottom: usize,
    pub(super) top: usize,
    /// Recursion should not go below this.
    pub(super) lowest: usize,
}

thread_local! {
    static OWN: Cell<Option<ThreadStack>> = const { Cell::new(None) };
}

#[inline]
pub(super) fn thread_stack() -> ThreadStack {
    OWN.get().unwrap_or_else(|| {
        let (bottom, top) = ask().unwrap_or_default();
        let lowest =
            if address_space() < usize::MAX { top.saturating_sub(CAUTIOUS_BYTES) } else { bottom };
        OWN.set(Some(ThreadStack { bottom, top, lowest }));
        ThreadStack { bottom, top, lowest }
    })
}

#[cfg(all(target_os = "linux", not(miri)))]
#[cold]
fn ask() -> Option<(usize, usize)> {
    let (mut attributes, mut bottom, mut len) =
        (std::mem::MaybeUninit::uninit(), std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only if the first call has filled them.
    unsafe {
        (libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0)
            .then_some(())?;
        libc::pthread_attr_getstack(attributes.as_ptr(), &raw mut bottom, &raw mut len);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    Some((bottom as usize, bottom as usize + len))
}

#[cfg(all(target_os = "macos", not(miri)))]
#[cold]
fn ask() -> Option<(usize, usize)> {
    // SAFETY: both only read what the system knows of this thread.
    let (top, len) = unsafe {
        let thread = libc::pthread_self();
        (libc::pthread_get_stackaddr_np(thread) as usize, libc::pthread_get_stacksize_np(thread))
    };
    Some((top.checked_sub(len)?, top))
}

#[cfg(all(windows, not(miri)))]
#[cold]
fn ask() -> Option<(usize, usize)> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentThreadStackLimits(bottom: &mut usize, top: &mut usize);
    }
    let (mut bottom, mut top) = (0, 0);
    GetCurrentThreadStackLimits(&mut bottom, &mut top);
    (bottom < top).then_some((bottom, top))
}

#[cfg(any(miri, not(any(target_os = "linux", target_os = "macos", windows))))]
fn ask() -> Option<(usize, usize)> {
    None
}

/// The limit on address space. Under one, a stack that grows by itself may fail to, unannounced.
#[cfg(all(target_os = "linux", not(miri)))]
#[cold]
pub(crate) fn address_space() -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it only writes `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
}

#[cfg(any(miri, not(target_os = "linux")))]
pub(crate) fn address_space() -> usize {
    usize::MAX
}
