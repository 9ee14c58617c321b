//! `bottom_up` where every cell is held: fills the top-down table in order, so that no call has to recurse.

use crate::guard::{guarded, unplanned};
use crate::shape::Shape;
use crate::table::{Recur, Table};

impl<S: Shape, V: Clone> Table<S, V> {
	/// The first question sweeps the cells of `shape`: all of them, or only `up_to` its own key. A read outside the
	/// ranges is mostly of a base case, which is not worth storing unless it `KEEPS_BASES`.
	pub fn in_place<const KEEPS_BASES: bool>(
		&self,
		shape: &impl Shape<Key = S::Key>,
		up_to: bool,
		key: S::Key,
		body: impl Fn(&Recur<S, V>, S::Key) -> V,
	) -> V {
		if self.cells.get().is_none() && !self.allocated().lacks_array() {
			let (table, end) = (self, shape.cell(&key).filter(|_| up_to).unwrap_or(shape.cells()));
			let follow = |key| table.follow(&body, key);
			let miss =
				|key| if KEEPS_BASES || table.shape.cell(&key).is_some() { follow(key) } else { unplanned(|| body(&Recur(table, &follow), key)) };
			guarded(end, || {
				// A state that an unplanned read has computed is run once more.
				for key in (0..end).map(|cell| shape.row_from(cell).0) {
					table.finish(key.clone(), Some(body(&Recur(table, &miss), key)));
				}
			});
		}
		self.solve(key, body)
	}

	#[cold]
	fn follow(&self, body: &dyn Fn(&Recur<S, V>, S::Key) -> V, key: S::Key) -> V {
		unplanned(|| self.compute(key, |key| body(&Recur(self, &|key| self.follow(body, key)), key)))
	}
}
