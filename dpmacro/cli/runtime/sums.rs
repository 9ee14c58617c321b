//! `sum` at the end of a `range_query!`.

use std::iter::{Sum, empty, once};

use crate::discrete::Discrete;
use crate::reduction::Chain;
use crate::terms::Terms;

impl<K: Discrete, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	pub fn summed<S: Sum<T> + Sum>(self) -> Chain<K, impl Fn(K) -> Option<S>, S, impl Fn(S, S) -> S> {
		self.map(|term| once(term).sum()).joined(Some(empty::<T>().sum()), |a, b| IntoIterator::into_iter([a, b]).sum())
	}
}
