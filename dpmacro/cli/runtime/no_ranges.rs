//! The shape of a function without ranges, whose keys all go to the hash table.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::shape::Shape;

pub struct NoRanges<K>(PhantomData<K>);

pub fn no_ranges<K>() -> NoRanges<K> {
	NoRanges(PhantomData)
}

impl<K: Clone + Eq + Hash> Shape for NoRanges<K> {
	type Key = K;

	fn cells(&self) -> usize {
		0
	}

	fn locate(&self, _: &K) -> Option<(usize, usize)> {
		None
	}

	fn row_from(&self, _: usize) -> (K, usize) {
		unreachable!()
	}
}
