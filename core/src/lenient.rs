//! What `capture!` holds by hashed keys, which may borrow a local that is gone before their table is.
//!
//! rustc allows that of a `Vec`, whose destructor it knows to do nothing but drop the items. Any other
//! generic destructor must not outlive a borrow, so this one hides the type that it drops.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::key::point::Point;
use crate::markers::range_query::SharedFolds;
use crate::table::hash::HashTable;
use crate::table::learned::LearnedTable;

/// # Safety
/// The type owns nothing of the user's but its `Contents`, and its destructor only drops those.
pub unsafe trait Container {
    type Contents;
}

// SAFETY: its destructor drops the entries, and the keys that have numbers.
unsafe impl<I: Identity, V> Container for HashTable<I, V> {
    type Contents = (I::Key, V);
}

// SAFETY: it has no destructor but those of a hash table and of cells, which drop their values.
unsafe impl<K: Point, V> Container for LearnedTable<K, V> {
    type Contents = (K, V);
}

// SAFETY: its destructor replaces the cuts with none.
unsafe impl<G: Identity, K: Discrete, P> Container for SharedFolds<G, K, P> {
    type Contents = (G::Key, K, P);
}

pub struct Lenient<T: Container> {
    boxed: Erased,
    /// So rustc still checks the contents' destructors, and whether they may go to another thread.
    contents: PhantomData<Cell<T::Contents>>,
}

/// A box, and the function that drops it. The pointer is atomic only to be `Send`.
struct Erased(AtomicPtr<()>, unsafe fn(*mut ()));

impl<T: Container> Lenient<T> {
    pub fn new(container: T) -> Self {
        unsafe fn free<T>(boxed: *mut ()) {
            // SAFETY: the caller gives up a box of this type.
            drop(unsafe { Box::from_raw(boxed.cast::<T>()) });
        }
        let boxed = AtomicPtr::new(Box::into_raw(Box::new(container)).cast());
        Lenient { boxed: Erased(boxed, free::<T>), contents: PhantomData }
    }
}

impl<T: Container> Deref for Lenient<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `new` made it a box of this very type, in which `Self` is invariant.
        unsafe { &*self.boxed.0.load(Relaxed).cast() }
    }
}

impl Drop for Erased {
    fn drop(&mut self) {
        // SAFETY: this is the box's only owner, and no `Container` reads a borrow as it is dropped.
        unsafe { self.1(*self.0.get_mut()) }
    }
}
