//! The schedule for anti-diagonals: calls at constant offsets, in a loop with no test in it.
//!
//! It fills the cells that are clear of the ends of the ranges and of the lists that the keys index, and tells the
//! optimiser so, which can then drop the body's base cases and bounds checks.

use std::hint::unreachable_unchecked;

use crate::calls::{Calls, Reader, inlined, run_cell};
use crate::diagonals::Diagonals;
use crate::discrete::Discrete;
use crate::line::Line;
use crate::order::Order;
use crate::sweep::{Page, Row};
use crate::vectors::with_vectors;

/// `for n in 0..len`, up to 12. The optimiser unrolls loops too late for the comparisons in them to fold.
macro_rules! each {
	($n:ident < $len:expr => $body:expr) => { each!($n < $len => $body; 0 1 2 3 4 5 6 7 8 9 10 11) };
	($n:ident < $len:expr => $body:expr; $($at:literal)*) => { $(if $at < $len { let $n: usize = $at; $body; })* };
}

/// The key's range and the indices of a list, as they are written beside the body: `start..end`, or with `true` `start..=end`.
type Hints<T> = [(T, T, bool); 2];

/// Whether `key` and the keys up to `back` steps before it lie in the hints. If that is `sure`, it is stated in the
/// comparisons that base cases and bounds checks make.
///
/// # Safety
/// If it is `sure`, it must be true.
#[inline(always)]
unsafe fn is_inside<T: Discrete>(key: T, hints: Hints<T>, back: usize, down: bool, sure: bool) -> bool {
	// SAFETY: none of the facts below wraps or passes an end.
	let assume = |fact: bool| (sure && !fact).then(|| unsafe { unreachable_unchecked() });
	let mut holds = true;
	each!(at < 2 => {
		let (start, end, closed) = hints[at];
		let (below, above) = if down { (0, back + !closed as usize) } else { (back, !closed as usize) };
		holds &= (start..=end).contains(&key) && key.gap(start) >= below && end.gap(key) >= above;
		each!(n < below => (assume(key.minus(n) != start), assume(key.minus(n + 1) < end)); 0 1 2 3);
		each!(n < above => assume(key.plus(n) < end); 0 1 2 3 4);
	}; 0 1);
	holds
}

/// The cell at each offset. All are loaded whether the body reads them or not, as a load in a branch needs a mask.
impl<K: PartialEq, V: Clone, const N: usize> Reader<V> for [(K, V); N] {
	type Key = K;

	#[inline(always)]
	fn read(&self, key: K) -> Option<V> {
		each!(n < N => if key == self[n].0 { return Some(self[n].1.clone()) });
		None
	}
}

/// The rest of a diagonal as the expansion gets it: its row, the earlier pages, its first cell, and its values.
pub struct Front<'a, S: Order, V>(&'a Row<'a, S, V>, &'a [Page<V>], usize, &'a mut [V]);

impl<S: Order, V> Row<'_, S, V> {
	/// `fill` returns how many cells it has finished.
	pub fn by_diagonals(self, fill: impl Fn(Front<S, V>) -> usize) {
		let mut pages = self.sweep.pages.borrow_mut();
		let (before, [Page { cells, values, .. }, ..]) = pages.split_at_mut(self.page) else { return };
		let (cell, out) = (cells.end, &mut values[cells.len()..][..self.len]);
		cells.end += with_vectors(
			&self,
			&fill,
			out,
			#[inline(always)]
			|row, fill, out| fill(Front(row, before, cell, out)),
		);
	}
}

impl<X: Discrete, Y: Discrete, V: Clone, const XD: bool, const YD: bool, const R: bool> Front<'_, Diagonals<Line<X, XD>, Line<Y, YD>, R>, V> {
	/// An offset counts steps back along each loop.
	#[inline(always)]
	pub fn fill<const N: usize>(
		self,
		offsets: [(usize, usize); N],
		(xs, ys): (Hints<X>, Hints<Y>),
		body: impl Fn(&Calls<[((X, Y), V); N], V>, (X, Y)) -> V,
	) -> usize {
		let (Front(row, before, cell, out), mut back, mut near) = (self, (0, 0), [&[][..]; N]);
		let mut len = out.len();
		each!(n < N => {
			let (x, y) = offsets[n];
			let Some(Page { cells, values, .. }) = before.get(before.len().wrapping_sub(x + y)) else { return 0 };
			near[n] = values[..cells.len()].get(cell.wrapping_sub((x + y) * row.sweep.page_len + x + cells.start)..).unwrap_or(&[]);
			(len, back) = (len.min(near[n].len()), (back.0.max(x), back.1.max(y)));
		});
		let key = |x, y: usize| (Line::<X, XD>::along(&row.key.0, x), Line::<Y, YD>::along(&row.key.1, y.wrapping_neg()));
		// SAFETY: it is sure only for the keys between two that are inside, as those run one way.
		let is_clear = inlined(
			#[inline(always)]
			|at, sure| unsafe { is_inside(key(at, at).0, xs, back.0, XD, sure) & is_inside(key(at, at).1, ys, back.1, YD, sure) },
		);
		len *= is_clear(0, false) as usize;
		while len > 0 && !is_clear(len - 1, false) {
			len -= 1;
		}
		each!(n < N => near[n] = &near[n][..len]);
		let mut is_lost = false;
		for (at, out) in out[..len].iter_mut().enumerate() {
			let mut cells = [(); N].map(|()| (row.key, row.placeholder.clone()));
			each!(n < N => cells[n] = (key(at.wrapping_sub(offsets[n].0), at + offsets[n].1), near[n][at].clone()));
			// Stated after the loads, it also keeps them from sinking into the body's branches.
			is_clear(at, true);
			let result = run_cell(&body, &cells, row.placeholder, key(at, at));
			(*out, is_lost) = (result.0, is_lost | result.1);
		}
		len * !is_lost as usize
	}
}
