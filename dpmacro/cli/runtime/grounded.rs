//! Tracing through cycles, as in `grounding.rs`.

use std::cell::{Cell, RefCell};

use crate::failure::fail;
use crate::grounding::{Stamps, UNGROUNDED};
use crate::shape::Shape;
use crate::table::Table;
use crate::tracer::{Cue, Record, Tracer};

/// Runs `body` for a tracer, and then puts the winner first among the ties.
pub fn grounded<S: Shape, V: Clone + PartialEq, L>(
	table: &Table<S, V>,
	stamps: &Stamps<S::Key>,
	tracer: &Tracer<S::Key, V, L>,
	key: S::Key,
	body: &dyn Fn(&Tracer<S::Key, V, L>, S::Key) -> V,
) -> V {
	if tracer.director.map(|tell| tell(Cue::Cycles)).is_some() {
		return if stamps.is_leaf(&key) { (tracer.find)(key) } else { body(tracer, key) };
	}
	let ties_of = |state: &S::Key| {
		let (value, record) = ((tracer.find)(state.clone()), Record::blank());
		#[allow(clippy::eq_op)]
		let wins = &|candidate: &V| *candidate == value || value != value && candidate != candidate;
		let own = Tracer { wins, forced: None, is_blind: Cell::new(false), record: RefCell::new(record), ..*tracer };
		body(&own, state.clone());
		let Record { calls, winners, .. } = own.record.into_inner();
		winners.into_iter().map(|tie| calls[tie.1].to_vec()).collect()
	};
	let result = body(tracer, key.clone());
	let Record { calls, winners, opened, .. } = &mut *tracer.record.borrow_mut();
	if stamps.is_leaf(&key) {
		(*opened, _) = (0, winners.clear());
	} else if !winners.is_empty() {
		stamps.ground(&key, &|_| false, &ties_of);
		let winner = stamps.winner(&key, winners.iter().map(|tie| &calls[tie.1.clone()]));
		let failure = || fail(format!("cannot trace the solution in {}: the result at {} {UNGROUNDED}", table.name, (table.show)(&key)));
		winners[..=winner.unwrap_or_else(failure)].rotate_right(1);
	}
	result
}
