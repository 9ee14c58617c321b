//! A `sum` or a `product` that names no type. A check must know the type at once.

use crate::reduction::Chain;
use crate::terms::Terms;

impl<K, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// Gives the chain's result the type of its terms.
	pub fn like_terms<C, J>(self, end: impl FnOnce(Self) -> Chain<K, C, T, J>) -> Chain<K, C, T, J> {
		end(self)
	}
}
