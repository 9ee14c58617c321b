//! Results that are a few values of one type, so that a slice of them is also a slice of those.
#![allow(unsafe_code)]

use std::slice::{from_raw_parts, from_raw_parts_mut};

/// An array or a tuple of `L` values of one type.
pub trait Fields<const L: usize>: Clone {
    type Field: Clone;

    /// The memory of `cells`, as `L` values for each.
    fn flat(cells: &[Self]) -> &[Self::Field];
    fn flat_mut(cells: &mut [Self]) -> &mut [Self::Field];
    fn join(fields: [Self::Field; L]) -> Self;
    fn split(self) -> [Self::Field; L];
}

impl<T: Clone, const L: usize> Fields<L> for [T; L] {
    type Field = T;

    #[inline(always)]
    fn flat(cells: &[Self]) -> &[T] {
        cells.as_flattened()
    }

    #[inline(always)]
    fn flat_mut(cells: &mut [Self]) -> &mut [T] {
        cells.as_flattened_mut()
    }

    #[inline(always)]
    fn join(fields: Self) -> Self {
        fields
    }

    #[inline(always)]
    fn split(self) -> Self {
        self
    }
}

/// How many values of `T` fill the memory of `cells`, each of which must be `L` of them and no more.
#[inline(always)]
fn fields_in<C, T, const L: usize>(cells: &[C]) -> usize {
    assert!(size_of::<C>() == L * size_of::<T>() && size_of::<T>() > 0);
    cells.len() * L
}

macro_rules! tuples {
    ($($len:literal: $tuple:ty;)*) => {$(
        impl<T: Clone> Fields<$len> for $tuple {
            type Field = T;

            #[inline(always)]
            fn flat(cells: &[Self]) -> &[T] {
                // SAFETY: a tuple with no padding is its fields end to end, in some order, and is
                // aligned for them. It has no other invariant, so any of them may be written too.
                unsafe { from_raw_parts(cells.as_ptr().cast(), fields_in::<_, T, $len>(cells)) }
            }

            #[inline(always)]
            fn flat_mut(cells: &mut [Self]) -> &mut [T] {
                let len = fields_in::<_, T, $len>(cells);
                // SAFETY: as for `flat`.
                unsafe { from_raw_parts_mut(cells.as_mut_ptr().cast(), len) }
            }

            #[inline(always)]
            fn join(fields: [T; $len]) -> Self {
                fields.into()
            }

            #[inline(always)]
            fn split(self) -> [T; $len] {
                self.into()
            }
        }
    )*};
}

tuples! {
    2: (T, T);
    3: (T, T, T);
    4: (T, T, T, T);
}
