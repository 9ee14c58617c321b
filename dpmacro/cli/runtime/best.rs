//! The search of a `min` or a `max`.

use std::ops::Range;

use crate::discrete::Discrete;
use crate::terms::Terms;

/// A term, and its place.
pub type Best<T> = Option<(T, usize)>;

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// The first best of `best`, and then of the terms at `places`.
	#[inline(always)]
	pub fn first_best<const MAX: bool>(&self, mut best: Best<T>, mut places: Range<usize>) -> Best<T> {
		while best.is_none() {
			let place = places.next()?;
			best = self.at(place).map(|term| (term, place));
		}
		let mut best = best?;
		for place in places {
			let Some(term) = self.at(place) else { continue };
			best = if if MAX { term > best.0 } else { term < best.0 } { (term, place) } else { best };
		}
		Some(best)
	}
}
