//! Keeps a load out of the body's branches.
//!
//! A load in a branch vectorises only with a mask, and AVX2 has none for less than four bytes. The loop then stays scalar,
//! with a branch that random letters defeat: twenty times the time. So a stencil loads a cell's neighbours and letters
//! before its body begins. The optimiser would move each load back to its only use, unless a fact speaks of it.
#![allow(unsafe_code)]

use std::mem::{size_of, transmute_copy};

use crate::facts::assume;

/// The greatest number, which the optimiser does not know it to be.
#[derive(Clone, Copy)]
pub struct Anchor(u64);

impl Anchor {
    #[inline]
    pub(crate) fn new() -> Self {
        Anchor(std::hint::black_box(u64::MAX))
    }

    /// Loads `value` here, if it is a primitive. No instruction comes of that unless the body loads it too.
    #[inline]
    pub fn load<T>(self, value: &T) -> &T {
        macro_rules! hold_as {
            ($bits:ty: $($number:ty)*) => {
                if const { size_of::<T>() == size_of::<$bits>() && !cfg!(debug_assertions) }
                    && ($(typeid::of::<T>() == typeid::of::<$number>())||*)
                {
                    // SAFETY: these types are initialised throughout, and `T` is read as a number of its size. None is greater than ours.
                    unsafe { assume(u64::from(transmute_copy::<T, $bits>(value)) <= self.0) };
                }
            };
        }
        hold_as!(u8: u8 i8 bool);
        hold_as!(u16: u16 i16);
        hold_as!(u32: u32 i32 char f32);
        hold_as!(u64: u64 i64 usize isize f64);
        value
    }
}

/// `load_letter!(anchor, Some(&data), at)` is [`Anchor::load`] of `data[at]`, if there is such an item.
#[doc(hidden)]
#[macro_export]
macro_rules! __load_letter {
    ($anchor:expr, $data:expr, $at:expr) => {{
        use $crate::__private::{AsList as _, AsNeither as _};
        if let ::std::option::Option::Some(__item) =
            $data.and_then(|__data| (&&&$crate::__private::Place(__data)).__item($at as usize))
        {
            $anchor.load(__item);
        }
    }};
}
