//! `range_query!` with a filter by value. The chain stays whole, and a sieve in its filter lets every term through to be gathered.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use crate::checks::{Sampler, Verdict};
use crate::discrete::Discrete;
use crate::growing::{COUNTED_TERMS, Contender, FIRST_CREDIT, Growing, Sieve, better_of};
use crate::guard::BUDGET;
use crate::hash::Map;
use crate::reduction::Chain;
use crate::terms::Terms;
use crate::value_tree::ValueRange;

/// A tree for each group of states, with the layer of a sweep that they are for; and their credit.
pub struct ValueFolds<G, K, V, P>(RefCell<(Map<G, Growing<K, V, P>>, usize)>, Cell<usize>, Sampler);

pub fn value_folds<G, K, V, P>() -> ValueFolds<G, K, V, P> {
	ValueFolds(RefCell::default(), Cell::new(FIRST_CREDIT), Sampler::default())
}

/// A state's group, its layer as `Chain::shared` has it, the filter's sieve, and what gives its bounds.
type Question<'a, G, V, B> = (G, usize, &'a Sieve<V>, B);

impl<K: Discrete, T: Clone, F: Fn(K) -> Option<T>, J: Fn(T, T) -> T> Chain<K, F, T, J> {
	pub fn by_value<G: Eq + Hash, V: Ord + Clone>(
		self,
		folds: &ValueFolds<G, K, V, T>,
		question: Question<G, V, impl FnOnce() -> ValueRange<V>>,
		check: impl FnOnce(&T, &T) -> Verdict,
	) -> Option<T> {
		let Some(ours) = self.0.in_tree(folds, question, |term, _| term, &self.2, None::<fn(&T) -> Option<K>>) else { return self.plainly() };
		self.checked(self.join(self.1.clone(), ours), &folds.2, COUNTED_TERMS.min(self.0.1), check)
	}

	/// The same for a `min` or a `max`, with the plain chain's choice among equals.
	pub fn best_by_value<const MAX: bool, const IS_TRACED: bool, G: Eq + Hash, V: Ord + Clone>(
		self,
		folds: &ValueFolds<G, K, V, Contender<T, K, K>>,
		question: Question<G, V, impl FnOnce() -> ValueRange<V>>,
		check: impl FnOnce(&T, &T) -> Verdict,
	) -> Option<T>
	where
		T: Ord,
	{
		let winner = (IS_TRACED && question.1 == 0).then_some(|best: &Contender<T, K, K>| Some(best.2));
		let Some(ours) = self.0.in_tree(folds, question, |term, k| (term, k, k), &better_of::<T, K, K, MAX>, winner) else {
			return self.plainly();
		};
		self.checked(ours.map(|best| best.0), &folds.2, COUNTED_TERMS.min(self.0.1), check)
	}
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// `None` if the plain chain is to run. It does outside a sweep, where nothing falls back if a rejected term fails.
	fn in_tree<G: Eq + Hash, V: Ord + Clone, P: Clone>(
		&self,
		folds: &ValueFolds<G, K, V, P>,
		(group, layer, sieve, bounds): Question<G, V, impl FnOnce() -> ValueRange<V>>,
		alone: impl Fn(T, K) -> P,
		join: &impl Fn(P, P) -> P,
		winner: Option<impl FnOnce(&P) -> Option<K>>,
	) -> Option<Option<P>> {
		let mut groups = folds.0.try_borrow_mut().ok().filter(|_| self.1 > 0 && matches!(BUDGET.get(), (1.., false)))?;
		if layer > 0 && std::mem::replace(&mut groups.1, layer) != layer {
			groups.0.clear();
		}
		let (tree, term) = (groups.0.entry(group).or_insert_with(Growing::from_nothing), |k| sieve.sift(|| Some(alone(self.2(k)?, k))));
		tree.grow_to(((self.0, self.1), &folds.1), (K::gap, K::plus), term, join).then(|| tree.fold_passing(bounds, join, winner))
	}

	/// The place of the first best term, if a sweep has kept that.
	pub fn winner_by_value<G: Eq + Hash, V: Ord + Clone, P: Clone>(
		&self,
		folds: &ValueFolds<G, K, V, P>,
		group: G,
		bounds: impl FnOnce() -> ValueRange<V>,
	) -> Option<usize> {
		Some(folds.0.try_borrow().ok()?.0.get(&group)?.kept_winner((self.0, self.1), bounds)??.gap(self.0))
	}
}
