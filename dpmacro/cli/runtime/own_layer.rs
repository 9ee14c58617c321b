//! Layers that also read their own row, as in an unbounded knapsack. A chunk takes vectors if no read lands inside it.

use crate::calls::{Calls, Reader};
use crate::layers::Layer;
use crate::order::Order;

/// The key of the row's first cell, its finished cells, and the reader of earlier rows.
pub struct OwnRow<'a, S: Order, R, V>(S::Key, &'a [V], &'a R);

impl<S: Order, R: Reader<V, Key = S::Key>, V: Clone> Reader<V> for OwnRow<'_, S, R, V> {
	type Key = S::Key;

	#[inline(always)]
	fn read(&self, key: S::Key) -> Option<V> {
		if let Some(place) = S::steps_between(&self.0, &key) { self.1.get(place).cloned() } else { self.2.read(key) }
	}
}

impl<S: Order, R, V: Clone> Layer<'_, S, R, V> {
	/// For a row from its first cell on. Chunks shrink while they lose a cell, until vectors would gain nothing.
	#[inline(always)]
	pub fn fill_own(self, body: impl Fn(&Calls<OwnRow<S, R, V>, V>, S::Key) -> V) -> usize {
		let (Layer { key, reader, placeholder, cells: (out, first, len) }, mut done, mut chunk) = (self, 0, 512);
		while done < out.len() && first == 0 && chunk >= 32 {
			let (own, rest) = out.split_at_mut(done);
			let (reader, size) = (OwnRow(key.clone(), own, &reader), rest.len().min(chunk));
			let filled = Layer::<S, _, V> { key: key.clone(), reader, placeholder, cells: (&mut rest[..size], done, len) }.fill(
				0,
				#[inline(always)]
				|calls, key| body(calls, key),
			);
			(done, chunk) = (done + filled, if filled < size { chunk / 2 } else { chunk });
		}
		done
	}
}
