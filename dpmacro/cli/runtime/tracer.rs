//! Records the calls and the candidates of one run of a body.

use std::cell::{Cell, RefCell};
use std::ops::Range;

/// What a `min` or `max` marker shows of its chain.
#[derive(Clone, Copy)]
pub enum Breadth {
	Winner,
	/// Every term. But if a `step!` stands around it, one winner: that of the way with this number.
	Tie(usize),
	Whole,
}

pub struct Record<K, L> {
	pub calls: Vec<K>,
	/// Each one's label, and its calls.
	pub winners: Vec<(L, Range<usize>)>,
	/// The `step!`s begun; `?` may leave one unfinished.
	pub opened: usize,
	pub is_nested: bool,
	/// The ways to pick among the ties of its markers.
	pub ways: usize,
}

impl<K, L> Record<K, L> {
	pub fn blank() -> Self {
		Record { calls: Vec::new(), winners: Vec::new(), opened: 0, is_nested: false, ways: 1 }
	}
}

/// What a run tells the director that has taken it over, for `ranked_by` or `steps_by`. A call and a close get a value back.
pub enum Cue<'a, K, V, L> {
	Call(K),
	Open,
	Close(usize, L, V),
	Marker(usize, &'a dyn Fn(usize) -> bool, &'a dyn Fn() -> Option<usize>),
	Cycles,
}

pub struct Tracer<'a, K, V, L> {
	pub find: &'a dyn Fn(K) -> V,
	pub wins: &'a dyn Fn(&V) -> bool,
	/// What every `step!` yields, in place of its candidate.
	pub forced: Option<&'a V>,
	pub breadth: Breadth,
	/// It is set while a marker looks for its winner.
	pub is_blind: Cell<bool>,
	pub record: RefCell<Record<K, L>>,
	pub director: Option<&'a dyn Fn(Cue<K, V, L>) -> Option<V>>,
}

impl<K: Clone, V: Clone, L> Tracer<'_, K, V, L> {
	pub fn call(&self, key: K) -> V {
		self.record.borrow_mut().calls.extend((!self.is_blind.get()).then(|| key.clone()));
		self.director.and_then(|tell| tell(Cue::Call(key.clone()))).unwrap_or_else(|| (self.find)(key))
	}

	pub fn open_step(&self, label: L) -> (L, usize, usize) {
		let record = &mut *self.record.borrow_mut();
		record.opened += usize::from(!self.is_blind.get());
		self.director.map(|tell| tell(Cue::Open));
		(label, record.calls.len(), record.opened)
	}

	pub fn close_step(&self, (label, first_call, number): (L, usize, usize), candidate: V) -> V {
		if let Some(tell) = self.director {
			return tell(Cue::Close(number, label, candidate)).unwrap();
		} else if self.is_blind.get() {
			return candidate;
		}
		let record = &mut *self.record.borrow_mut();
		record.is_nested |= record.opened != number;
		record.winners.extend((self.wins)(&candidate).then_some((label, first_call..record.calls.len())));
		self.forced.cloned().unwrap_or(candidate)
	}
}
