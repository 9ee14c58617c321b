//! Lets the files that the library shares run a handle's body by a script.

use std::cell::{Cell, RefCell};

use crate::failure::fail;
use crate::handle::{Handle, Memo};
use crate::script::Script;
use crate::stack::{MAX_STACK, on_large_stack};
use crate::subject::Subject;
use crate::tracer::{Breadth, Director, Record, Tracer};

impl<K, V: Clone, L> Director<K, V, L> for Script<'_, K, V, L> {
	fn on_call(&self, key: K, find: &dyn Fn(&K) -> V) -> V {
		self.answer(key, find)
	}

	fn on_open(&self) -> usize {
		self.begin_step()
	}

	fn on_close(&self, step: usize, label: L, candidate: V) -> V {
		self.end_step(step, label, candidate)
	}

	fn on_marker(&self, count: usize, run: &dyn Fn(usize) -> bool, best: &dyn Fn() -> Option<usize>) {
		self.pick_term(count, run, best);
	}

	fn on_cycles(&self) {
		self.listing.borrow_mut().may_loop = true;
	}
}

impl<A, M: Memo> Subject for Handle<A, M> {
	type State = M::State;
	type Name = M::State;
	type Value = M::Value;
	type Step = M::Step;

	fn copy_state(state: &M::State) -> M::State {
		state.clone()
	}

	fn name_of(&self, state: &M::State) -> M::State {
		state.clone()
	}

	fn stored(&self, state: &M::State) -> M::Value {
		self.ask(state.clone())
	}

	fn perform(&self, state: &M::State, script: &Script<M::State, M::Value, M::Step>) -> M::Value {
		let (find, record) = (&|state| self.ask(state), RefCell::new(Record::blank()));
		let tracer =
			Tracer { find, wins: &|_| false, forced: None, breadth: Breadth::Whole, is_blind: Cell::new(false), record, director: Some(script) };
		self.0.run(None, Some(&tracer), state.clone())
	}

	fn with_room<R>(&self, work: impl FnOnce() -> R) -> R {
		on_large_stack(MAX_STACK, work)
	}

	fn are_same(&self, a: &M::Value, b: &M::Value) -> bool {
		self.same(a, b)
	}

	fn may_round(&self, value: &M::Value) -> bool {
		(self.0.about().may_round)(value)
	}

	fn give_up(&self, state: &M::State, fault: &str) -> ! {
		fail(self.untraceable(state, &self.stored(state), fault))
	}
}
