//! Tuples of `Finite` types. The first field is the lowest digit.

use crate::finite::Finite;

/// An expansion names it if a key may have a tuple in it.
pub type MayHaveTuple<T> = T;

macro_rules! finite_tuple {
	($($field:ident $at:tt)*) => {
		impl<$($field: Finite),*> Finite for ($($field,)*) {
			const __COUNT: usize = 1_usize $(.saturating_mul($field::__COUNT))*;

			fn __index(&self) -> usize {
				[$((self.$at.__index(), $field::__COUNT)),*].iter().rfold(0, |index, (digit, base)| index * base + digit)
			}

			fn __from_index(mut index: usize) -> Self {
				($($field::__from_index((index % $field::__COUNT, index /= $field::__COUNT).0),)*)
			}
		}
	};
}

each_tuple!(finite_tuple);
