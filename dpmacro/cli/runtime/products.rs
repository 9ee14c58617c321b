//! `product` at the end of a `range_query!`.

use std::iter::{Product, empty, once};

use crate::discrete::Discrete;
use crate::reduction::Chain;
use crate::terms::Terms;

impl<K: Discrete, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	pub fn multiplied<S: Product<T> + Product>(self) -> Chain<K, impl Fn(K) -> Option<S>, S, impl Fn(S, S) -> S> {
		self.map(|term| once(term).product()).joined(Some(empty::<T>().product()), |a, b| IntoIterator::into_iter([a, b]).product())
	}
}
