//! Keys that are not told apart by their values.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

/// What tells a key apart, and the key. Holding that keeps its address from being reused.
#[derive(Clone)]
pub struct Known<I, K>(pub I, pub K);

pub fn known<I, K>(key: K, identity: impl FnOnce(&K) -> I) -> Known<I, K> {
	Known(identity(&key), key)
}

impl<I: PartialEq, K> PartialEq for Known<I, K> {
	fn eq(&self, other: &Self) -> bool {
		self.0 == other.0
	}
}

impl<I: Eq, K> Eq for Known<I, K> {}

impl<I: Hash, K> Hash for Known<I, K> {
	fn hash<H: Hasher>(&self, state: &mut H) {
		self.0.hash(state);
	}
}

/// With a slice's length.
pub fn address<T: ?Sized>(reference: &&T) -> *const T {
	*reference
}

pub trait CountedPointer {
	fn pointee(&self) -> usize;
}

impl<T: ?Sized> CountedPointer for Rc<T> {
	fn pointee(&self) -> usize {
		Rc::as_ptr(self).cast::<()>() as usize
	}
}

impl<T: ?Sized> CountedPointer for Arc<T> {
	fn pointee(&self) -> usize {
		Arc::as_ptr(self).cast::<()>() as usize
	}
}

impl<P: CountedPointer> CountedPointer for Option<P> {
	fn pointee(&self) -> usize {
		self.as_ref().map_or(0, P::pointee)
	}
}
