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

/// Takes a run over, for `ranked_by` or `steps_by`.
pub trait Director<K, V, L> {
	fn on_call(&self, key: K, find: &dyn Fn(&K) -> V) -> V;
	fn on_open(&self) -> usize;
	fn on_close(&self, step: usize, label: L, candidate: V) -> V;
	fn on_marker(&self, count: usize, run: &dyn Fn(usize) -> bool, best: &dyn Fn() -> Option<usize>);
	fn on_cycles(&self);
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
	pub director: Option<&'a dyn Director<K, V, L>>,
}

impl<K: Clone, V: Clone, L> Tracer<'_, K, V, L> {
	pub fn call(&self, key: K) -> V {
		if let Some(director) = self.director {
			return director.on_call(key, &|key| (self.find)(key.clone()));
		}
		self.record.borrow_mut().calls.extend((!self.is_blind.get()).then(|| key.clone()));
		(self.find)(key)
	}

	pub fn open_step(&self, label: L) -> (L, usize, usize) {
		let record = &mut *self.record.borrow_mut();
		record.opened += usize::from(!self.is_blind.get());
		(label, record.calls.len(), self.director.map_or(record.opened, Director::on_open))
	}

	pub fn close_step(&self, (label, first_call, number): (L, usize, usize), candidate: V) -> V {
		if let Some(director) = self.director {
			return director.on_close(number, label, candidate);
		} else if self.is_blind.get() {
			return candidate;
		}
		let record = &mut *self.record.borrow_mut();
		record.is_nested |= record.opened != number;
		record.winners.extend((self.wins)(&candidate).then_some((label, first_call..record.calls.len())));
		self.forced.cloned().unwrap_or(candidate)
	}
}
