//! `filter` and `filter_map` in a `range_query!`.

use crate::terms::Terms;

impl<K, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	pub fn filter_map<U>(self, each: impl Fn(T) -> Option<U>) -> Terms<K, impl Fn(K) -> Option<U>> {
		let Terms(first, count, term) = self;
		Terms(first, count, move |k| each(term(k)?))
	}

	pub fn filter(self, keeps: impl Fn(&T) -> bool) -> Terms<K, impl Fn(K) -> Option<T>> {
		self.filter_map(move |term| keeps(&term).then_some(term))
	}
}
