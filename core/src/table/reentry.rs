//! A call that meets its own state running. That is a cycle, unless another solve is running the
//! state further up the stack: a thread that waits in a body may pick up a job that asks the same
//! kept table. That solve's state is then computed once more.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::frames::{Frame, StateId};

/// A cycle through calls that the macro cannot see looks like endless such jobs.
const MOST_RUNS: u16 = 1000;
/// A long one would fill the stack first, so after this many states it gets fewer rounds.
const MANY_STATES: usize = 50_000;
const FEWER_RUNS: u16 = 4;

#[derive(Default)]
pub(super) struct Reentries {
    /// The states run again since one last came to an end.
    total: Cell<usize>,
    runs: RefCell<BTreeMap<StateId, u16>>,
}

impl Reentries {
    /// Whether `frame` may run although its state is running.
    #[cold]
    #[inline(never)]
    pub(super) fn allow(&self, frame: &Frame<'_>) -> bool {
        self.total.set(self.total.get() + 1);
        let runs =
            *self.runs.borrow_mut().entry(frame.id()).and_modify(|runs| *runs += 1).or_insert(1);
        // A search is as long as the chain, and a cycle that one misses comes round again.
        let is_cycle = self.total.get().is_power_of_two() && frame.distance_to_itself().is_some()
            || runs >= if self.total.get() < MANY_STATES { MOST_RUNS } else { FEWER_RUNS };
        if is_cycle {
            self.forget();
        }
        !is_cycle
    }

    pub(super) fn forget(&self) {
        self.total.set(0);
        self.runs.take();
    }
}
