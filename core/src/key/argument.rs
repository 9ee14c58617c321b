//! How an argument becomes the key that is stored: as it is, or as an owned copy (`by_content`).

use std::marker::PhantomData;

/// The hidden parameter holds `'a` to the lifetimes for which `Self` can be lent.
pub trait Argument<'a, Implied = &'a Self> {
    type Given;
    type Kept;
    fn keep(given: Self::Given) -> Self::Kept;
}

pub struct AsIs<T>(PhantomData<fn() -> T>);

impl<T> Argument<'_> for AsIs<T> {
    type Given = T;
    type Kept = T;

    #[inline]
    fn keep(given: T) -> T {
        given
    }
}

pub struct Lent<T: ?Sized>(PhantomData<fn(&T)>);

impl<'a, T: ToOwned + ?Sized> Argument<'a> for Lent<T> {
    type Given = &'a T;
    type Kept = T::Owned;

    #[inline]
    fn keep(given: &T) -> T::Owned {
        given.to_owned()
    }
}

pub struct LentOption<P>(PhantomData<P>);

impl<'a, P: Argument<'a>> Argument<'a> for LentOption<P> {
    type Given = Option<P::Given>;
    type Kept = Option<P::Kept>;

    #[inline]
    fn keep(given: Self::Given) -> Self::Kept {
        given.map(P::keep)
    }
}

pub struct LentTuple<T>(PhantomData<T>);

macro_rules! tuple_argument {
    ($($field:ident $at:tt)*) => {
        impl<'a, $($field: Argument<'a>),*> Argument<'a> for LentTuple<($($field,)*)> {
            type Given = ($($field::Given,)*);
            type Kept = ($($field::Kept,)*);

            #[inline]
            fn keep(given: Self::Given) -> Self::Kept {
                ($($field::keep(given.$at),)*)
            }
        }
    };
}

each_tuple!(tuple_argument);
