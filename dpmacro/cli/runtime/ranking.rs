//! `ranked_by` on a handle and on a solution.

use std::cmp::Ordering;

use crate::handle::{Handle, Memo};
use crate::ranked_by::RankedBy;
use crate::solution::Solution;

impl<A, M: Memo> Handle<A, M>
where
	M::Step: Clone,
{
	pub fn ranked_by<F: FnMut(&M::Value, &M::Value) -> Ordering>(&self, order: F) -> RankedBy<'_, Self, F> {
		self.solution().ranked_by(order)
	}
}

impl<'a, A, M: Memo> Solution<'a, Handle<A, M>, M::State>
where
	M::Step: Clone,
{
	pub fn ranked_by<F: FnMut(&M::Value, &M::Value) -> Ordering>(&self, order: F) -> RankedBy<'a, Handle<A, M>, F> {
		RankedBy::starting_at(self.0, self.1.clone(), order)
	}
}
