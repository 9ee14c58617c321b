//! `by_content`: arguments that are stored as owned copies.

use std::marker::PhantomData;

use crate::by_keys::Argument;

pub struct Lent<T: ?Sized>(PhantomData<fn(&T)>);
pub struct LentOption<P>(PhantomData<P>);
pub struct LentTuple<T>(PhantomData<T>);

impl<'a, T: ToOwned + ?Sized> Argument<'a> for Lent<T> {
	type Given = &'a T;
	type Kept = T::Owned;

	fn keep(given: &T) -> T::Owned {
		given.to_owned()
	}
}

impl<'a, P: Argument<'a>> Argument<'a> for LentOption<P> {
	type Given = Option<P::Given>;
	type Kept = Option<P::Kept>;

	fn keep(given: Self::Given) -> Self::Kept {
		given.map(P::keep)
	}
}

macro_rules! lent_tuple {
	($($field:ident $at:tt)*) => {
		impl<'a, $($field: Argument<'a>),*> Argument<'a> for LentTuple<($($field,)*)> {
			type Given = ($($field::Given,)*);
			type Kept = ($($field::Kept,)*);

			fn keep(given: Self::Given) -> Self::Kept {
				($($field::keep(given.$at),)*)
			}
		}
	};
}

each_tuple!(lent_tuple);
