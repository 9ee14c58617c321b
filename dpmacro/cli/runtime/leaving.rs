//! Losing a cell without unwinding: the body returns from the call's place, with a placeholder that nobody reads.

use crate::calls::{Calls, Reader};

impl<R: Reader<V>, V: Clone> Calls<'_, R, V> {
	/// An `Err` is what to return from the body.
	#[inline(always)]
	pub fn read(&self, key: R::Key) -> Result<V, V> {
		self.or_lose(self.0.read(key))
	}

	pub fn or_lose<T>(&self, found: Option<T>) -> Result<T, V> {
		found.ok_or_else(|| (self.2.set(true), self.1.clone()).1)
	}
}

#[macro_export]
macro_rules! __or_leave {
	($read:expr $(,)?) => {
		match $read {
			::std::result::Result::Ok(__value) => __value,
			::std::result::Result::Err(__value) => return __value,
		}
	};
}
