//! `monotone!` on a row that reads itself, as with the convex hull trick.
//!
//! No cell can be filled early, but it can be given a *trial*: its body runs as far as the marker, which finds the
//! best of the candidates that exist. That is a high bound, among those, for every cell before it. The latest winner
//! is a low bound. The cells on trial are *scouts*, placed as divide and conquer places its middles, so `n` cells
//! take `n log n` terms.

use crate::calls::Calls;
use crate::monotone::{Bounds, FAR, Guide, Guiding, NO_CANDIDATES};
use crate::order::Order;
use crate::sweep::Row;

/// The cells between two scouts. A trial costs more than the few terms that a nearer one would save.
const SCOUTED_CELLS: usize = 8;

/// Its place in the row, the last candidate that it has tried, and the best of them.
type Scout = (usize, isize, Option<isize>);

/// What is known of one marker in a row. Positions here rise along the row, so with `DOWN` they are negated.
#[derive(Clone, Copy)]
struct Scouts<const DOWN: bool> {
	/// By the lowest set bit of their posts.
	ahead: [Option<Scout>; 64],
	/// The latest winner, and the last candidate that exists.
	low: isize,
	last: isize,
	/// For the cells up to the next scout: its best, and the last candidate that it has tried.
	high: Bounds,
}

impl<const DOWN: bool> Scouts<DOWN> {
	const SIGN: isize = if DOWN { -1 } else { 1 };

	fn direct(guide: &Guide, [a, b]: [Bounds; 2], is_trial: bool) {
		guide.direct(if DOWN { [(-b.1, -b.0), (-a.1, -a.0)] } else { [a, b] }, is_trial);
	}

	/// Holds the trials that are due before cell `n` of `len`.
	fn scout_from(&mut self, n: usize, len: usize, guide: &Guide, run: impl Fn(usize)) {
		let (low, last, mut stride) = (self.low, self.last, 1 << (n | len.next_power_of_two()).trailing_zeros());
		let trial = |at, windows| {
			Self::direct(guide, windows, true);
			run(at);
			guide.found.get().map(|found| (at, last, found.1.map(|winner| Self::SIGN * winner)))
		};
		let mut scout = self.ahead[(n + stride).trailing_zeros() as usize].filter(|_| n + stride < len);
		scout = scout.and_then(|(at, tried, best)| trial(at, [best.map_or(NO_CANDIDATES, |best| (best, best)), (low.max(tried + 1), last)]));
		loop {
			self.ahead[(n + stride).trailing_zeros() as usize] = scout;
			self.high = (scout.and_then(|scout| scout.2).unwrap_or(last), last);
			if stride <= SCOUTED_CELLS {
				return guide.direct([NO_CANDIDATES; 2], true);
			}
			stride /= 2;
			// A cell that does not reach the marker hands its post to the next.
			scout = (n + stride..len.min(n + 2 * stride)).find_map(|at| trial(at, [(low, self.high.0), NO_CANDIDATES])).or(scout);
		}
	}
}

impl<S: Order, V: Clone> Row<'_, S, V> {
	/// Each guide `keeps` the winner of every cell, or none.
	pub fn by_trials<const DOWN: bool, const N: usize>(self, guides: &[Guide; N], keeps: bool, body: impl Fn(&Calls<Guiding<S, V>, V>, S::Key) -> V) {
		let (mut all, sign) = ([Scouts::<DOWN> { ahead: [None; 64], low: -FAR, last: -FAR, high: (-FAR, -FAR) }; N], Scouts::<DOWN>::SIGN);
		guides.iter().for_each(|guide| guide.winners.borrow_mut().truncate(self.sweep.pages.borrow()[0].cells.end));
		for at in 0..self.len {
			if at % SCOUTED_CELLS == 0 {
				// A marker that is not on trial leaves the body at once.
				guides.iter().for_each(|guide| guide.direct([NO_CANDIDATES; 2], true));
				all.iter_mut()
					.zip(guides)
					.for_each(|(scouts, guide)| scouts.scout_from(at, self.len, guide, |at| drop(self.run_guided(guides, &body, at))));
			}
			for (&Scouts { low, high, .. }, guide) in all.iter().zip(guides) {
				Scouts::<DOWN>::direct(guide, [(low, high.0), (low.max(high.1 + 1), FAR)], false);
			}
			self.push(self.run_guided(guides, &body, at));
			for (scouts, guide) in all.iter_mut().zip(guides) {
				guide.winners.borrow_mut().extend(keeps.then(|| guide.found.get().and_then(|found| found.1).unwrap_or(FAR)));
				if let Some((ends, Some(winner))) = guide.found.get() {
					(scouts.low, scouts.last) = (sign * winner, scouts.last.max(sign * ends.0).max(sign * ends.1));
				}
			}
		}
	}
}
