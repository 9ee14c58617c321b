//! `steps_by` on a handle and on a solution.

use crate::handle::{Handle, Memo};
use crate::solution::Solution;
use crate::steps_by::StepsBy;

impl<A, M: Memo> Handle<A, M> {
	pub fn steps_by<F: FnMut(&[(M::Step, M::Value)]) -> usize>(&self, pick: F) -> StepsBy<'_, Self, F> {
		self.solution().steps_by(pick)
	}
}

impl<'a, A, M: Memo> Solution<'a, Handle<A, M>, M::State> {
	pub fn steps_by<F: FnMut(&[(M::Step, M::Value)]) -> usize>(&self, pick: F) -> StepsBy<'a, Handle<A, M>, F> {
		StepsBy::starting_at(self.0, self.1.clone(), pick)
	}
}
