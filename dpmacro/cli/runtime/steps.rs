//! Finds a solution in a finished table, by running the body again on the states of that solution.

use std::cell::{Cell, RefCell};

use crate::failure::fail;
use crate::handle::{About, Handle, Memo};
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
		let record = RefCell::new(Record::blank());
		let tracer = Tracer { find: &|state| self.ask(state), wins, forced, breadth, is_blind: Cell::new(false), record, director: None };
		(on_large_stack(MAX_STACK, || self.0.run(None, Some(&tracer), state.clone())), tracer.record.into_inner())
	}

	/// Records the candidates that equal the state's value, in the body's order; none for a leaf.
	pub fn winners(&self, state: &M::State, breadth: Breadth) -> Record<M::State, M::Step> {
		let mut value = self.ask(state.clone());
		if (self.0.about().may_round)(&value) {
			value = self.replay(state, breadth, &|_| false, None).0;
		}
		let record = self.replay(state, breadth, &|candidate| self.same(candidate, &value), None).1;
		let fault = match record.winners.len() {
			_ if record.is_nested => "came from a `step!` that ran inside another",
			all if all == record.opened => return record,
			0 => "equals none of its `step!` candidates",
			_ if self.same(&self.replay(state, breadth, &|_| false, Some(&value)).0, &value) => return record,
			_ => "equals none of its `step!` candidates as a whole",
		};
		self.untraceable(state, &value, fault)
	}

	/// NaN matches NaN. The texts tell `(NaN, 1)` from `(NaN, 2)`.
	pub fn same(&self, a: &M::Value, b: &M::Value) -> bool {
		let About { equal, show, .. } = self.0.about();
		equal(a, b) || !equal(a, a) && !equal(b, b) && show.1(a) == show.1(b)
	}

	pub fn untraceable(&self, state: &M::State, value: &M::Value, fault: &str) -> ! {
		let About { name, show, .. } = self.0.about();
		fail(format!("cannot trace the solution in {name}: the result {} at {} {fault}", show.1(value), show.0(state)))
	}
}
