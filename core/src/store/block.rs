//! The memory of one list of cells. Its items are never dropped.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System, alloc_zeroed};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

/// Up to this many items are cleared one by one. Allocators serve small zeroed blocks slowly, and a read
/// just after `memset` waits for its wide stores.
const SMALL: usize = 128;

/// From this many bytes on, a block may well stay mostly untouched.
const LARGE_BYTES: usize = 32 << 20;

pub(crate) struct Block<T> {
    start: NonNull<T>,
    len: usize,
    /// That of the `Vec` that it was; `None` if it is the system's.
    capacity: Option<usize>,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Block<T> {}

impl<T> Block<T> {
    /// `len` items whose bytes are zero. Those of a sparse or a large block come from the system, since
    /// a program's own allocator may clear them by writing to every page.
    ///
    /// # Safety
    /// Such bytes must make a `T`, which must have a size.
    #[inline(always)]
    pub(super) unsafe fn zeroed(len: usize, is_sparse: bool) -> Option<Self> {
        if len <= SMALL {
            let mut list = Vec::<T>::with_capacity(len);
            // SAFETY: there is room for them. Only volatile stores are left as they are.
            unsafe {
                (0..len)
                    .for_each(|at| list.as_mut_ptr().add(at).write_volatile(std::mem::zeroed()));
                list.set_len(len);
            }
            return Some(list.into());
        }
        let layout = Layout::array::<T>(len).ok()?;
        let capacity = (!is_sparse && layout.size() < LARGE_BYTES).then_some(len);
        // SAFETY: the layout's size is not zero.
        let start = unsafe {
            if capacity.is_some() { alloc_zeroed(layout) } else { System.alloc_zeroed(layout) }
        };
        Some(Block { start: NonNull::new(start)?.cast(), len, capacity })
    }
}

impl Block<u32> {
    /// Zeros, of which only the pages that are touched take memory.
    pub(crate) fn of_zeros(len: usize) -> Option<Self> {
        // SAFETY: they are numbers.
        unsafe { Self::zeroed(len, false) }
    }
}

impl<T> From<Vec<T>> for Block<T> {
    #[inline(always)]
    fn from(list: Vec<T>) -> Self {
        let mut list = ManuallyDrop::new(list);
        // SAFETY: a `Vec`'s pointer is not null.
        let start = unsafe { NonNull::new_unchecked(list.as_mut_ptr()) };
        Block { start, len: list.len(), capacity: Some(list.capacity()) }
    }
}

impl<T> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: it owns so many items there.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T> Drop for Block<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the memory goes back to where it came from, with the same layout.
        unsafe {
            match self.capacity {
                Some(capacity) => drop(Vec::from_raw_parts(self.start.as_ptr(), 0, capacity)),
                None => System.dealloc(self.start.as_ptr().cast(), Layout::for_value(&**self)),
            }
        }
    }
}
