//! Where this thread's own stack lies. Libraries that tell this need a C compiler.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ops::Range;

thread_local! {
    static BOUNDS: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

/// Its addresses; none if the system does not say.
#[inline]
pub(super) fn thread_stack() -> Range<usize> {
    let (bottom, top) = BOUNDS.get().unwrap_or_else(|| {
        BOUNDS.set(Some(ask().unwrap_or_default()));
        BOUNDS.get().unwrap_or_default()
    });
    bottom..top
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
