//! `monotone!` on layers, by divide and conquer: the middle cell's winner bounds both halves of a row.

use crate::calls::Calls;
use crate::monotone::{FAR, Guide, Guiding, NO_CANDIDATES};
use crate::order::Order;
use crate::sweep::Row;

impl<S: Order, V: Clone> Row<'_, S, V> {
	pub fn by_halving<const N: usize>(self, guides: &[Guide; N], body: impl Fn(&Calls<Guiding<S, V>, V>, S::Key) -> V) {
		let (mut values, mut parts) = (vec![None; self.len], vec![(0..self.len, [(-FAR, FAR); N])]);
		while let Some((cells, bounds)) = parts.pop() {
			let middle = cells.start + cells.len() / 2;
			let (mut next, mut before, mut after, mut have_won) = (middle, bounds, bounds, [false; N]);
			// A cell without a winner hands its post to the next. One marker waits only a few cells for the others.
			while next < cells.end && have_won.contains(&false) && (next < middle + 8 || !have_won.contains(&true)) {
				guides.iter().zip(after).for_each(|(guide, bounds)| guide.direct([bounds, NO_CANDIDATES], false));
				values[next] = self.run_guided(guides, &body, next);
				for marker in 0..N {
					let Some((_, Some(winner))) = guides[marker].found.get() else { continue };
					(before[marker].1, after[marker].0, have_won[marker]) = (before[marker].1.min(winner), winner, true);
				}
				next += 1;
			}
			parts.extend((next < cells.end).then_some((next..cells.end, after)));
			parts.extend((cells.start < middle).then_some((cells.start..middle, before)));
		}
		values.into_iter().for_each(|value| self.push(value));
	}
}
