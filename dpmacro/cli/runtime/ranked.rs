//! The winner of a `range_query!`, for tracing. States share that work too.

use std::hash::Hash;

use crate::discrete::Discrete;
use crate::range_query::Folds;
use crate::terms::Terms;

impl<K: Discrete, T: Ord + Clone, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// The place of the first best term.
	pub fn shared_winner<const MAX: bool, G: Eq + Hash>(&self, folds: &Folds<G, K, (T, K)>, group: G, layer: usize) -> Option<usize> {
		let better = |a: (T, K), b: (T, K)| if if MAX { b.0 > a.0 } else { b.0 < a.0 } { b } else { a };
		Some(Terms(self.0, self.1, |k| Some((self.2(k)?, k))).joined(None, better).folded(folds, group, layer)?.1.gap(self.0))
	}
}
