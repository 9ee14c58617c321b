//! `get`, and the way to write other methods that take a handle's keys one by one.

use crate::handle::{AsIs, Handle, Memo};

/// How an argument becomes the key that is stored. The hidden parameter holds `'a` to the lifetimes for which `Self` can be lent.
pub trait Argument<'a, Implied = &'a Self> {
	type Given;
	type Kept;

	fn keep(given: Self::Given) -> Self::Kept;
}

impl<T> Argument<'_> for AsIs<T> {
	type Given = T;
	type Kept = T;

	fn keep(given: T) -> T {
		given
	}
}

/// Writes a method from a function of the handle and a state.
macro_rules! by_keys {
	($($key:ident $at:tt)*; $name:ident -> $result:ty = $work:expr) => {
		impl<$($key,)* M: Memo> Handle<($($key,)*), M> {
			pub fn $name<'a, 'b>(&'b self, $($key: $key::Given),*) -> $result where $($key: Argument<'a>,)* M: Memo<Key = ($($key::Kept),*)> {
				$work(self, (self.0.about().pack)(($($key::keep($key)),*)))
			}
		}
	};
}

each_tuple!(by_keys; get -> M::Value = Self::ask);
