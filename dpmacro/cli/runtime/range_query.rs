//! `range_query!`: folds of many ranges of the same terms, in constant time each.
//!
//! A range is split at a *cut*. Beside a cut lie the folds that run back from it and those that run on, each one term
//! longer than the last. So one operation answers any range that holds the cut, with no inverse and no change of order.
//!
//! One *roving* cut follows ranges that move in step. Each answer earns it a few terms; while it is deep in debt, a
//! range is cut at the multiple of the highest power of two that it holds, which makes at most `n log n` folds.

use std::cell::RefCell;
use std::hash::Hash;

use crate::checks::{Sampler, Verdict};
use crate::discrete::Discrete;
use crate::hash::Map;
use crate::reduction::Chain;
use crate::terms::Terms;

/// The folds before a cut, and from it on; `None` while all their terms are filtered out.
type Sides<T> = [Vec<Option<T>>; 2];

/// What one marker remembers. States have the same terms if their *group* is the same: the keys that the closures see.
pub struct Folds<G, K, T> {
	/// Its group and the first `k` after it, its folds, its debt, and its longest range. It is borrowed while its terms run.
	roving: RefCell<(Option<(G, K)>, Sides<T>, isize, isize)>,
	/// With the layer of a sweep that they are for.
	fixed: RefCell<(Map<(G, K), Sides<T>>, usize)>,
	sampler: Sampler,
}

pub fn folds<G, K, T>() -> Folds<G, K, T> {
	Folds { roving: RefCell::default(), fixed: RefCell::default(), sampler: Sampler::default() }
}

impl<K: Discrete, T: Clone, F: Fn(K) -> Option<T>, J: Fn(T, T) -> T> Chain<K, F, T, J> {
	/// The chain's result. A sweep numbers its layers from 1, if no two have a `group` in common.
	#[inline(always)]
	pub fn shared<G: Eq + Hash>(self, folds: &Folds<G, K, T>, group: G, layer: usize, check: impl FnOnce(&T, &T) -> Verdict) -> Option<T> {
		self.checked(self.folded(folds, group, layer), &folds.sampler, 2, check)
	}

	#[inline(always)]
	pub fn folded<G: Eq + Hash>(&self, folds: &Folds<G, K, T>, group: G, layer: usize) -> Option<T> {
		let Terms(first, count, _) = self.0;
		if count <= 4 {
			return self.plainly();
		}
		if let Ok((spot, sides, debt, longest)) = folds.roving.try_borrow_mut().as_deref_mut() {
			let at = spot.as_ref().filter(|spot| spot.0 == group).map(|spot| spot.1);
			let before = at.map_or(usize::MAX, |at| at.gap(first));
			*debt -= if before <= count { 4 } else { 1 };
			if before <= count {
				return self.across(sides, before);
			}
			*longest = (count as isize).max(*longest);
			if *debt / 2 <= *longest {
				let before = if at > Some(first) { 0 } else { count };
				*debt += sides.iter_mut().map(|side| side.drain(..).len() as isize).sum::<isize>();
				*spot = Some((group, first.plus(before)));
				return self.across(sides, before);
			}
		}
		let (low, high) = (first.gap(K::default()), first.plus(count - 1).gap(K::default()));
		let before = count - 1 - (high & ((1 << (low ^ high | 1).ilog2()) - 1)).min(count - 1);
		let cut = (group, first.plus(before));
		// Top-down, a term may ask for a range at the same cut. So each is first run with nothing borrowed, after which its calls are lookups.
		let known = folds.fixed.try_borrow().ok().and_then(|fixed| fixed.0.get(&cut).map(|sides| [sides[0].len(), sides[1].len()])).unwrap_or_default();
		for place in (0..before.saturating_sub(known[0])).rev().chain(before + known[1]..count) {
			self.0.at(place);
		}
		let Ok(mut fixed) = folds.fixed.try_borrow_mut() else { return self.plainly() };
		if layer > 0 && std::mem::replace(&mut fixed.1, layer) != layer {
			fixed.0.clear();
		}
		self.across(fixed.0.entry(cut).or_default(), before)
	}

	/// So many of the terms lie `before` the cut.
	#[inline(always)]
	fn across(&self, [back, on]: &mut Sides<T>, before: usize) -> Option<T> {
		let nearest = |side: &[Option<T>], len: usize| side.get(len.wrapping_sub(1))?.clone();
		while back.len() < before {
			back.push(self.join(self.0.at(before - 1 - back.len()), nearest(back, back.len())));
		}
		// One more term is the usual case, and gets no loop.
		while before + on.len() + 1 < self.0.1 {
			on.push(self.join(nearest(on, on.len()), self.0.at(before + on.len())));
		}
		if before + on.len() < self.0.1 {
			on.push(self.join(nearest(on, on.len()), self.0.at(self.0.1 - 1)));
		}
		self.join(self.join(self.1.clone(), nearest(back, before)), nearest(on, self.0.1 - before))
	}
}
