//! A solve that reports how far it has come, and can be stopped.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::attempt::attempt;
use crate::error::Error;
use crate::failure::fail;
use crate::handle::Handle;
use crate::stats::Stats;
use crate::survey::Surveyed;

const BETWEEN_REPORTS: Duration = Duration::from_millis(10);

impl<A, M: Surveyed> Handle<A, M> {
	pub fn try_value_with(&self, watch: impl FnMut(Stats) -> ControlFlow<()>) -> Result<M::Value, Error> {
		let (watch, polls, due) = (RefCell::new(watch), Cell::new(0_u64), Cell::new(Instant::now()));
		let poll = || {
			polls.set(polls.get() + 1);
			// A short solve is seen to begin and to grow, too.
			if polls.get().is_power_of_two() || polls.get() % 8 == 0 && Instant::now() > due.get() {
				let (began, stats) = (Instant::now(), self.stats());
				// Counting the states of a large table takes time, too.
				let pause = BETWEEN_REPORTS.max(4 * began.elapsed());
				if watch.borrow_mut()(stats).is_break() {
					fail(format!("stopped in {}: its watcher said so, after {} states", self.0.about().name, stats.states));
				}
				due.set(Instant::now() + pause);
			}
		};
		attempt(|| self.0.run(Some(&poll), None, self.root()))
	}
}
