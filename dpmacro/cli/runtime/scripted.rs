//! Lets the files that the library shares run a handle's body by a script.

use std::cell::{Cell, RefCell};

use crate::handle::{Handle, Memo};
use crate::script::Script;
use crate::stack::{MAX_STACK, on_large_stack};
use crate::subject::Subject;
use crate::tracer::{Breadth, Cue, Record, Tracer};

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
		let director = |cue: Cue<_, _, _>| {
			match cue {
				Cue::Call(state) => return Some(script.answer(state, |state| self.stored(state))),
				Cue::Open => _ = script.begin_step(),
				Cue::Close(opened, label, value) => return Some(script.end_step(opened - 1, label, value)),
				Cue::Marker(count, run, best) => script.pick_term(count, run, best),
				Cue::Cycles => script.listing.borrow_mut().may_loop = true,
			}
			None
		};
		let (find, record) = (&|state| self.ask(state), RefCell::new(Record::blank()));
		let tracer =
			Tracer { find, wins: &|_| false, forced: None, breadth: Breadth::Whole, is_blind: Cell::new(false), record, director: Some(&director) };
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
		self.untraceable(state, &self.stored(state), fault)
	}
}
