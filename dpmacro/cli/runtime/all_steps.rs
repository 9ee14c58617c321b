//! Every optimal solution of a handle.

use crate::backtracking::{Backtracking, Ties};
use crate::handle::{Handle, Memo};
use crate::hash::Map;
use crate::solution::Solution;
use crate::tracer::Breadth;

pub struct AllSteps<'a, A, M: Memo>(&'a Handle<A, M>, Backtracking<M::State, M::Step>);

impl<A, M: Memo> Handle<A, M> {
	pub fn all_steps(&self) -> AllSteps<'_, A, M> {
		self.solution().all_steps()
	}

	/// A `step!` around a marker counts once for each term that ties, so the body runs once for each.
	fn ties(&self, state: &M::State) -> Ties<M::State, M::Step> {
		let (mut found, mut seen, mut way, mut ways) = (Vec::new(), Map::default(), 0, 1);
		while way < ways {
			let record = self.winners(state, Breadth::Tie(way));
			for (at, (label, own)) in record.winners.into_iter().enumerate() {
				let children = record.calls[own].to_vec();
				found.extend(seen.insert((at, children.clone()), ()).is_none().then_some((at, label, children)));
			}
			(way, ways) = (way + 1, record.ways);
		}
		found.sort_by_key(|option| option.0);
		found.into_iter().map(|(_, label, children)| (label, children)).collect()
	}
}

impl<'a, A, M: Memo> Solution<'a, Handle<A, M>, M::State> {
	pub fn all_steps(&self) -> AllSteps<'a, A, M> {
		AllSteps(self.0, Backtracking::from(self.1.clone()))
	}
}

impl<A, M: Memo> Iterator for AllSteps<'_, A, M>
where
	M::Step: Clone,
{
	type Item = Vec<M::Step>;

	fn next(&mut self) -> Option<Self::Item> {
		let handle = self.0;
		self.1.next(true, &|state| handle.ties(state))
	}
}
