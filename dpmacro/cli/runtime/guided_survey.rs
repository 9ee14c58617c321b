//! What a sweep with `monotone!` tells a survey. The table lists all the keys, and so moves the frontier as it goes.

use crate::frontier::{Guided, Rows};
use crate::survey::Swept;

impl<S: Rows, V: Clone, const N: usize> Swept<S::Key> for Guided<S, V, N> {
	fn share(&self) -> (usize, usize) {
		self.latest.borrow().share()
	}

	fn each_state(&self, all: bool, visit: &mut dyn FnMut(S::Key)) {
		if !all {
			self.latest.borrow().each_state(all, visit);
		}
	}
}
