//! A hash map with a fast hash function for small keys.

use std::collections::hash_map::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
	fn finish(&self) -> u64 {
		self.0
	}

	/// Folds a wide product, so that keys which differ only in their high bits spread as well as counters do.
	#[inline(always)]
	fn write(&mut self, bytes: &[u8]) {
		for chunk in bytes.chunks(8) {
			let mut word = [0; 8];
			word[..chunk.len()].copy_from_slice(chunk);
			let wide = u128::from(!self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
			self.0 = wide as u64 ^ (wide >> 64) as u64;
		}
	}
}
