//! A `min` or `max` marker while a solution is traced. It finds its winner unseen, and then runs that one term for
//! the tracer, which so sees only the winner's `step!` and calls.

use std::cell::Cell;

use crate::discrete::Discrete;
use crate::terms::Terms;
use crate::tracer::{Breadth, Cue, Tracer};

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// `is_in_step` is whether a `step!` stands around the marker. The `winner` is a place, if that is known.
	pub fn traced<const MAX: bool, S, V, L>(
		self,
		tracer: &Tracer<'_, S, V, L>,
		is_in_step: bool,
		winner: impl FnOnce(&Self) -> Option<usize>,
	) -> Option<T> {
		let (term, first_best) = (|place| self.at(place), || self.first_best::<MAX>(None, 0..self.1));
		if let Some(tell) = tracer.director.filter(|_| is_in_step) {
			let latest = Cell::new(None);
			let run = |place| {
				let term = term(place);
				(term.is_some(), latest.set(term)).0
			};
			tell(Cue::Marker(self.1, &run, &|| Some(first_best()?.1)));
			return latest.take();
		}
		if matches!((tracer.breadth, is_in_step), (Breadth::Whole, _) | (Breadth::Tie(_), false)) {
			return (0..self.1).filter_map(term).reduce(if MAX { T::max } else { T::min });
		}
		let was_blind = tracer.is_blind.replace(true);
		let place = if let Breadth::Tie(way) = tracer.breadth {
			first_best().map(|(best, first)| {
				let ties: Vec<_> = (first..self.1).filter(|&place| term(place).is_some_and(|term| term.cmp(&best).is_eq())).collect();
				let ways = &mut tracer.record.borrow_mut().ways;
				ties[way / std::mem::replace(ways, ways.saturating_mul(ties.len())) % ties.len()]
			})
		} else {
			winner(&self).filter(|&place| place < self.1).or_else(|| Some(first_best()?.1))
		};
		tracer.is_blind.set(was_blind);
		term(place?)
	}
}
