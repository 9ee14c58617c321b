//! Calls that leave the ranges, as with `room < 0`. The base cases there run in line.

use crate::calls::{Calls, Reader, run_cell};

/// Holds no cell, so only a base case has a result.
pub struct Nothing<K>(Option<K>);

impl<K, V> Reader<V> for Nothing<K> {
	type Key = K;

	fn read(&self, _: K) -> Option<V> {
		None
	}
}

/// A reader, the placeholder, and the body for any key that the reader lacks.
pub struct OrBase<'a, R, V, B>(pub R, pub &'a V, pub B);

impl<R: Reader<V, Key = K>, K: Clone, V, B: Fn(&Calls<Nothing<K>, V>, K) -> V> Reader<V> for OrBase<'_, R, V, B> {
	type Key = K;

	#[inline(always)]
	fn read(&self, key: K) -> Option<V> {
		if let value @ Some(_) = self.0.read(key.clone()) {
			return value;
		}
		let (value, is_lost) = run_cell(&self.2, &Nothing(None), self.1, key);
		(!is_lost).then_some(value)
	}
}

impl<R: Reader<V>, V> Reader<V> for &R {
	type Key = R::Key;

	#[inline(always)]
	fn read(&self, key: R::Key) -> Option<V> {
		R::read(self, key)
	}
}

/// A cell's body for any schedule, from two copies of it.
#[inline(always)]
pub fn or_bases<'a, R, K, V, B: Fn(&Calls<Nothing<K>, V>, K) -> V>(
	calls: &Calls<'a, R, V>,
	key: K,
	base: B,
	body: impl Fn(&Calls<OrBase<'a, &'a R, V, B>, V>, K) -> V,
) -> V {
	let (value, is_lost) = run_cell(&body, &OrBase(calls.0, calls.1, base), calls.1, key);
	calls.2.set(is_lost);
	value
}
