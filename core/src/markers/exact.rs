//! The types whose arithmetic is known not to round.

use std::cmp::Reverse;
use std::num::Wrapping;

use crate::type_probe::TypeOf;

pub trait Exact {}

macro_rules! exact {
    ($($ty:ident)*) => { $(impl Exact for $ty {})* };
}

exact!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize bool char);

impl Exact for () {}

impl<T: Exact, const N: usize> Exact for [T; N] {}
impl<T: Exact> Exact for Option<T> {}
impl<T: Exact> Exact for Reverse<T> {}
impl<T: Exact> Exact for Wrapping<T> {}

macro_rules! exact_tuple {
    ($($field:ident $at:tt)*) => { impl<$($field: Exact),*> Exact for ($($field,)*) {} };
}

each_tuple!(exact_tuple);

/// `(&&type_of(x)).__is_exact()` finds the first impl if it applies, and else the second.
pub trait Exactness {
    fn __is_exact(&self) -> bool;
}

impl<T: Exact> Exactness for &TypeOf<T> {
    #[inline(always)]
    fn __is_exact(&self) -> bool {
        true
    }
}

impl<T> Exactness for TypeOf<T> {
    #[inline(always)]
    fn __is_exact(&self) -> bool {
        false
    }
}

/// Whether the type of a [`TypeOf`] is known to be exact.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_exact {
    ($type_of:expr) => {{
        use $crate::__private::Exactness as _;
        (&&$type_of).__is_exact()
    }};
}
