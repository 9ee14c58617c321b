//! Layers whose calls may leave the ranges, as with `room < 0`. The base cases there run in line.

use crate::calls::{Calls, Reader, run_cell};
use crate::layers::Layer;
use crate::order::Order;

/// Holds no cell, so only a base case has a result.
pub struct Nothing<K>(Option<K>);

impl<K, V> Reader<V> for Nothing<K> {
	type Key = K;

	fn read(&self, _: K) -> Option<V> {
		None
	}
}

/// A reader, the placeholder, and the body for any key that the reader lacks.
pub struct OrBase<'a, R, V, B>(R, &'a V, B);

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

impl<'a, S: Order, R, V> Layer<'a, S, R, V> {
	#[inline(always)]
	pub fn with_bases<B: Fn(&Calls<Nothing<S::Key>, V>, S::Key) -> V>(self, body: B) -> Layer<'a, S, OrBase<'a, R, V, B>, V> {
		Layer { key: self.key, reader: OrBase(self.reader, self.placeholder, body), placeholder: self.placeholder, cells: self.cells }
	}
}
