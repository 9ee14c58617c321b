//! Base cases in line, in the loop of a layer that takes vectors.

use crate::bases::{Nothing, OrBase};
use crate::calls::Calls;
use crate::layers::Layer;
use crate::order::Order;

impl<'a, S: Order, R, V> Layer<'a, S, R, V> {
	#[inline(always)]
	pub fn with_bases<B: Fn(&Calls<Nothing<S::Key>, V>, S::Key) -> V>(self, body: B) -> Layer<'a, S, OrBase<'a, R, V, B>, V> {
		Layer { key: self.key, reader: OrBase(self.reader, self.placeholder, body), placeholder: self.placeholder, cells: self.cells }
	}
}
