//! A marker's chain that has not run: a range, and a term for each `k` in it.

use crate::calls::inlined;
use crate::discrete::Discrete;
use crate::line::line;

/// The first `k`, how many there are, and the term of each; `None` if it is filtered out. A *place* counts from the first.
pub struct Terms<K, F>(pub K, pub usize, pub F);

/// `first..end`, or `first..=end` if it is `closed`.
pub fn terms_of<K: Discrete>(first: K, end: K, closed: bool) -> Terms<K, impl Fn(K) -> Option<K>> {
	Terms(first, line::<K, false>(first, end, closed).len, Some)
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	pub fn map<U>(self, each: impl Fn(T) -> U) -> Terms<K, impl Fn(K) -> Option<U>> {
		let Terms(first, count, term) = self;
		let term = inlined(
			#[inline(always)]
			move |k| Some(each(term(k)?)),
		);
		Terms(first, count, term)
	}

	#[inline(always)]
	pub fn at(&self, place: usize) -> Option<T> {
		self.2(self.0.plus(place))
	}
}
