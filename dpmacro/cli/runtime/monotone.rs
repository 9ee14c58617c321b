//! `monotone!`: a chain that looks only at the candidates that can still win.
//!
//! The user vouches that the first best `k`, the *winner*, never moves back. So the winners of other states bound a
//! state's own. A schedule chooses which states to visit first, and passes their bounds on in a [`Guide`].

use std::cell::{Cell, RefCell};

use crate::calls::{Calls, Reader, run_cell, until_lost};
use crate::checks::{Sampler, Verdict};
use crate::discrete::Discrete;
use crate::guard::give_up;
use crate::held::{Held, finished};
use crate::order::Order;
use crate::sweep::Row;
use crate::terms::Terms;

/// The least and the greatest `k` to look at, each as its [`position`].
pub type Bounds = (isize, isize);

pub const FAR: isize = isize::MAX / 4;
pub const NO_CANDIDATES: Bounds = (FAR, -FAR);

/// A key of any type as a number. One that is too far from zero has the nearest that there is.
pub fn position<K: Discrete>(key: K) -> isize {
	let distance = key.max(K::default()).gap(key.min(K::default())).min(FAR as usize) as isize;
	if key < K::default() { -distance } else { distance }
}

/// What a schedule and one marker tell each other.
#[derive(Default)]
pub struct Guide {
	/// The candidates to look at: two stretches, the earlier first. And whether this is a *trial*, in which they may
	/// leave the winner out, and the body is left at the marker.
	orders: Cell<([Bounds; 2], bool)>,
	/// If the marker was reached, and its range is not empty: the ends of that, and the first best candidate looked at.
	pub found: Cell<Option<(Bounds, Option<isize>)>>,
	/// What the schedule keeps for a whole sweep.
	pub winners: RefCell<Vec<isize>>,
	/// If the sweep goes past the question, where nothing is vouched for: whether it bears a difference that may be rounding.
	pub wariness: Cell<Option<bool>>,
	/// How many more cells get no hasty run, since one met a state that the pages lack.
	careful_cells: Cell<usize>,
	sampler: Sampler,
}

impl Guide {
	pub fn direct(&self, windows: [Bounds; 2], is_trial: bool) {
		self.orders.set((windows, is_trial));
		self.found.set(None);
	}
}

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>> Terms<K, F> {
	/// The chain's result; `None` after a trial.
	#[inline(always)]
	pub fn guided<const MAX: bool>(self, guide: &Guide, check: impl FnOnce(&T, &T) -> Verdict) -> Option<Option<T>> {
		let (first, count, (windows, is_trial), wariness) = (position(self.0), self.1, guide.orders.get(), guide.wariness.get());
		let ends = (count > 0 && (first.unsigned_abs() | count) < FAR as usize / 2).then(|| (first, first + count as isize - 1));
		let places = |(low, high): Bounds| ends.map_or(0..0, |ends| (low - first).max(0) as usize..(high.min(ends.1) + 1 - first).max(0) as usize);
		let (near, far) = (places(windows[0]), places(windows[1]));
		let terms = near.len() + far.len();
		// Bounds that cross must not make a range look empty.
		let best = self.first_best::<MAX>(self.first_best::<MAX>(None, if terms == 0 && !is_trial { 0..count } else { near }), far);
		guide.found.set(ends.map(|ends| (ends, best.as_ref().map(|best| first + best.1 as isize))));
		let mut is_due = guide.sampler.is_due(terms);
		let Some((ours, winner)) = best.filter(|_| !is_trial) else { return (count == 0).then_some(None) };
		// Past the question every state probes candidates near its winner, and some all over its range. A short one is checked whole.
		let is_wary = wariness.is_some();
		is_due |= is_wary && count <= 64;
		for probe in 0..64 * usize::from(is_wary && !is_due) {
			let place = [winner + (1 << (probe / 4)), count * probe / 64, winner.wrapping_sub(1 << (probe / 4))][[0, 1, 2, 1][probe % 4]];
			is_due |= place < count && self.at(place).is_some_and(|term| if MAX { term > ours } else { term < ours });
		}
		let Some((plain, _)) = self.first_best::<MAX>(None, 0..count * usize::from(is_due)) else { return Some(Some(ours)) };
		let (differ, text) = check(&ours, &plain);
		if differ && wariness.is_some_and(|bears_rounding| text.is_some() || !bears_rounding) {
			give_up();
		}
		guide.sampler.settle(count, wariness.map_or(0.04, |_| 0.5), text.filter(|_| differ));
		Some(Some(plain))
	}
}

/// Enough to pay for the unwinding of a hasty run.
const CAREFUL_CELLS: usize = 1024;

/// The fast path, and the slow one for what that lacks. A *hasty* run has a count of careful cells in its place, to set.
pub struct Guiding<'a, S: Order, V>(Held<'a, S, V>, Result<&'a Row<'a, S, V>, &'a Cell<usize>>);

impl<S: Order, V: Clone> Reader<V> for Guiding<'_, S, V> {
	type Key = S::Key;

	#[inline(always)]
	fn read(&self, key: S::Key) -> Option<V> {
		match (self.0.read(key.clone()), self.1) {
			(Some(value), _) => return Some(value),
			(None, Ok(row)) => return row.read_slowly(key),
			(None, Err(careful_cells)) => careful_cells.set(CAREFUL_CELLS),
		}
		None
	}
}

impl<S: Order, V: Clone> Row<'_, S, V> {
	/// A hole loses the cell that reads it.
	#[cold]
	fn read_slowly(&self, key: S::Key) -> Option<V> {
		let is_hole = |cell| self.sweep.pages.borrow()[..=self.page].iter().rev().take(2).any(|page| page.holes.binary_search(&cell).is_ok());
		self.sweep.held(&key).or_else(|| (!self.sweep.shape.cell(&key).is_some_and(is_hole)).then(|| (self.slow)(key)))
	}

	/// Runs the cell so many `steps` into the row. `None` if it is lost. The chance of a slow read keeps the work that
	/// terms share inside their loop, so a hasty run comes first.
	#[inline(never)]
	pub fn run_guided(&self, guides: &[Guide], body: &impl Fn(&Calls<Guiding<S, V>, V>, S::Key) -> V, steps: usize) -> Option<V> {
		let (pages, careful_cells) = (self.sweep.pages.borrow(), &guides[0].careful_cells);
		let held = || Held(&self.sweep.shape, [finished(&pages[..=self.page]), finished(&pages[..self.page])]);
		let mut cell = None;
		if careful_cells.get() == 0 {
			cell = until_lost(|| run_cell(body, &Guiding(held(), Err(careful_cells)), self.placeholder, S::along(&self.key, steps)));
		}
		if careful_cells.replace(careful_cells.get().saturating_sub(1)) > 0 {
			cell = until_lost(|| run_cell(body, &Guiding(held(), Ok(self)), self.placeholder, S::along(&self.key, steps)));
		}
		cell.filter(|cell| !cell.1).map(|cell| cell.0)
	}

	/// Finishes the next cell.
	#[inline(always)]
	pub fn push(&self, value: Option<V>) {
		let page = &mut self.sweep.pages.borrow_mut()[self.page];
		match value {
			Some(value) => page.values[page.cells.len()] = value,
			None => page.holes.push(page.cells.end),
		}
		page.cells.end += 1;
	}
}
