//! Compares markers with their plain chains, so that a wrong guess fails by name. States are picked by counting terms.

use std::cell::Cell;
use std::cmp::Reverse;
use std::fmt::Debug;
use std::num::Wrapping;

use crate::failure::fail;

/// The types whose arithmetic is known not to round.
pub trait Exact: PartialEq + Debug {}

macro_rules! exact {
	() => {};
	($first:ident $($rest:ident)*) => {
		impl<$first: Exact, $($rest: Exact),*> Exact for ($first, $($rest),*) {}
		exact!($($rest)*);
	};
	($($ty:ty),*) => { $(impl Exact for $ty {})* };
}

exact!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char, ());
exact!(A B C D E F G H I J K L);
impl<T: Exact, const N: usize> Exact for [T; N] {}
impl<T: Exact> Exact for Option<T> {}
impl<T: Exact> Exact for Reverse<T> {}
impl<T: Exact> Exact for Wrapping<T> {}

/// A marker's result, and the plain chain's. A method call on `&&&Pair` finds the first of three impls that applies.
pub struct Pair<'a, T>(pub &'a T, pub &'a T);

/// Whether the two differ; and if their type is exact, both in words.
pub type Verdict = (bool, Option<String>);

pub trait Compare {
	fn __compare(&self) -> Verdict {
		(false, None)
	}
}

impl<T: Exact> Compare for &&Pair<'_, T> {
	fn __compare(&self) -> Verdict {
		(self.0 != self.1, Some(if self.0 != self.1 { format!("{:?} and the plain chain {:?}", self.0, self.1) } else { "".into() }))
	}
}

impl<T: PartialEq> Compare for &Pair<'_, T> {
	fn __compare(&self) -> Verdict {
		(self.0 != self.1, None)
	}
}

impl<T> Compare for Pair<'_, T> {}

/// A closure that compares two results. It is given the start of a failure's text, to go before them.
#[macro_export]
macro_rules! __check {
	($($text:tt)*) => {
		|__a, __b| {
			use $crate::__private::Compare as _;
			let (__differ, __both) = (&&&$crate::__private::Pair(__a, __b)).__compare();
			(__differ, __both.map(|__both| if __differ { ::std::format!($($text)*) + &__both } else { __both }))
		}
	};
}

/// The terms of the solve so far, those after which the next check is due, and those of the checks.
#[derive(Default)]
pub struct Sampler([Cell<usize>; 3]);

impl Sampler {
	/// Counts `terms` of the solve itself.
	pub fn is_due(&self, terms: usize) -> bool {
		self.0[0].replace(self.0[0].get() + terms) >= self.0[1].get()
	}

	/// Pays for a check of so many `terms`. A sample input is checked whole, and a large one for a `share` of its terms.
	/// After a `failure` every state is, so that asking again fails again.
	pub fn settle(&self, terms: usize, share: f64, failure: Option<String>) {
		let [so_far, next, checked] = &self.0;
		checked.set(if failure.is_some() { usize::MAX } else { checked.get().saturating_add(terms.max(1)) });
		let is_free = checked.get().wrapping_add(1) < if cfg!(debug_assertions) { 10_000_000 } else { 1024 };
		let wait = terms.max(32) as f64 / (share + 16.0 / (so_far.get() as f64 + 1.0).sqrt());
		next.set(if is_free { 0 } else { so_far.get().saturating_add(wait as usize) });
		failure.map(fail);
	}
}
