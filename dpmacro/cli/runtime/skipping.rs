//! Base cases that take no work are run for each call, and not stored.

/// A recursive call, and what knows those base cases.
pub struct Skipping<R, B>(R, B);

pub fn skipping<K, V, R: Fn(K) -> V, B: Fn(&K) -> Option<V>>(call: R, bases: B) -> Skipping<R, B> {
	Skipping(call, bases)
}

impl<R, B> Skipping<R, B> {
	#[inline(always)]
	pub fn call<K, V>(&self, key: K) -> V
	where
		R: Fn(K) -> V,
		B: Fn(&K) -> Option<V>,
	{
		self.1(&key).unwrap_or_else(|| self.0(key))
	}
}

pub fn base_case<K, V>(key: &K, bases: impl FnOnce(&K) -> Option<V>) -> Option<V> {
	bases(key)
}

pub fn cheap_copy<K: Clone>(key: &K) -> Option<K> {
	(!std::mem::needs_drop::<K>()).then(|| key.clone())
}
