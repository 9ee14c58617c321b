//! A solution as a lazy tree.

use crate::by_keys::Argument;
use crate::handle::{Handle, Memo};
use crate::steps::Steps;
use crate::tracer::Breadth;

/// A handle, and one of its states.
pub struct Solution<'a, H, S>(pub &'a H, pub S);

impl<A, M: Memo> Handle<A, M> {
	pub fn solution(&self) -> Solution<'_, Self, M::State> {
		Solution(self, self.root())
	}
}

each_tuple!(by_keys; at -> Solution<'b, Self, M::State> = Solution);

impl<'a, A, M: Memo> Solution<'a, Handle<A, M>, M::State> {
	pub fn step(&self) -> Option<M::Step> {
		Some(self.0.winners(&self.1, Breadth::Winner).winners.into_iter().next()?.0)
	}

	pub fn key(&self) -> M::Key {
		(self.0.0.about().unpack)(self.1.clone()).0
	}

	pub fn value(&self) -> M::Value {
		self.0.ask(self.1.clone())
	}

	pub fn steps(&self) -> Steps<'a, A, M> {
		Steps(self.0, vec![self.1.clone()])
	}

	pub fn children(&self) -> std::vec::IntoIter<Self> {
		let record = self.0.winners(&self.1, Breadth::Winner);
		let states = &record.calls[record.winners.first().map_or(0..0, |winner| winner.1.clone())];
		states.iter().map(|state| Solution(self.0, state.clone())).collect::<Vec<_>>().into_iter()
	}
}
