//! The chain of a `range_query!`, with its operation.

use crate::checks::{Sampler, Verdict};
use crate::discrete::Discrete;
use crate::terms::Terms;

/// The terms, what comes before them, and the operation.
pub struct Chain<K, F, T, J>(pub Terms<K, F>, pub Option<T>, pub J);

impl<K, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	pub fn joined<J: Fn(T, T) -> T>(self, first: Option<T>, join: J) -> Chain<K, F, T, J> {
		Chain(self, first, join)
	}
}

impl<K: Discrete, T: Clone, F: Fn(K) -> Option<T>, J: Fn(T, T) -> T> Chain<K, F, T, J> {
	/// Now and then compares `ours`, which took the time of so many `terms`, with the plain chain's result.
	#[inline(always)]
	pub fn checked(&self, ours: Option<T>, sampler: &Sampler, terms: usize, check: impl FnOnce(&T, &T) -> Verdict) -> Option<T> {
		if !sampler.is_due(terms) {
			return ours;
		}
		let plain = self.plainly();
		sampler.settle(self.0.1, 0.04, ours.zip(plain.as_ref()).map(|both| check(&both.0, both.1)).and_then(|(differ, text)| text.filter(|_| differ)));
		plain
	}

	#[inline(always)]
	pub fn join(&self, earlier: Option<T>, later: Option<T>) -> Option<T> {
		match (earlier, later) {
			(Some(earlier), Some(later)) => Some(self.2(earlier, later)),
			(earlier, later) => earlier.or(later),
		}
	}

	#[inline(always)]
	pub fn plainly(&self) -> Option<T> {
		let mut whole = self.1.clone();
		for place in 0..self.0.1 {
			whole = self.join(whole, self.0.at(place));
		}
		whole
	}
}
