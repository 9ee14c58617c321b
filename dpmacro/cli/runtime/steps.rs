//! Finds a solution in a finished table, by running the body again on the states of that solution.

use std::cell::{Cell, RefCell};

use crate::failure::fail;
use crate::handle::{Handle, Memo};
use crate::stack::{MAX_STACK, on_large_stack};
use crate::tracer::{Breadth, Record, Tracer};

/// The states still to trace, the next last.
pub struct Steps<'a, A, M: Memo>(pub &'a Handle<A, M>, pub Vec<M::State>);

impl<A, M: Memo> Iterator for Steps<'_, A, M> {
	type Item = M::Step;

	fn next(&mut self) -> Option<M::Step> {
		loop {
			let Record { calls, winners, .. } = self.0.winners(&self.1.pop()?, Breadth::Winner);
			if let Some((label, own)) = winners.into_iter().next() {
				self.1.extend(calls[own].iter().rev().cloned());
				return Some(label);
			}
		}
	}
}

impl<A, M: Memo> Handle<A, M> {
	pub fn steps(&self) -> Steps<'_, A, M> {
		Steps(self, vec![self.root()])
	}

	/// Runs the body of a finished state.
	pub fn replay(
		&self,
		state: &M::State,
		breadth: Breadth,
		wins: &dyn Fn(&M::Value) -> bool,
		forced: Option<&M::Value>,
	) -> (M::Value, Record<M::State, M::Step>) {
		let record = RefCell::new(Record { calls: Vec::new(), winners: Vec::new(), opened: 0, is_nested: false, ways: 1 });
		let tracer = Tracer { find: &|state| self.ask(state), wins, forced, breadth, is_blind: Cell::new(false), record };
		(on_large_stack(MAX_STACK, || self.0.run(None, Some(&tracer), state.clone())), tracer.record.into_inner())
	}

	/// Records the candidates that equal the state's value, in the body's order; none for a leaf.
	pub fn winners(&self, state: &M::State, breadth: Breadth) -> Record<M::State, M::Step> {
		let (about, mut value) = (self.0.about(), self.ask(state.clone()));
		// NaN matches NaN. The texts tell `(NaN, 1)` from `(NaN, 2)`.
		let same =
			|a: &M::Value, b: &M::Value| (about.equal)(a, b) || !(about.equal)(a, a) && !(about.equal)(b, b) && about.show.1(a) == about.show.1(b);
		if (about.may_round)(&value) {
			value = self.replay(state, breadth, &|_| false, None).0;
		}
		let record = self.replay(state, breadth, &|candidate| same(candidate, &value), None).1;
		let fault = match record.winners.len() {
			_ if record.is_nested => "came from a `step!` that ran inside another",
			all if all == record.opened => return record,
			0 => "equals none of its `step!` candidates",
			_ if same(&self.replay(state, breadth, &|_| false, Some(&value)).0, &value) => return record,
			_ => "equals none of its `step!` candidates as a whole",
		};
		fail(format!("cannot trace the solution in {}: the result {} at {} {fault}", about.name, about.show.1(&value), about.show.0(state)))
	}
}
