//! Bounds that rustc checks with the macro's wording.
//!
//! Each returns an opaque type, so an unmet bound is reported here alone, and not again at every
//! use of the table.

/// The identity of a by-value key, or the error `$why`.
#[doc(hidden)]
#[macro_export]
macro_rules! __hashed_key {
    ($key:ty, $why:literal) => {{
        #[diagnostic::on_unimplemented(message = $why, label = "needs `Hash + Eq + Clone`")]
        trait __Key: ::std::hash::Hash + ::std::cmp::Eq + ::std::clone::Clone {}
        #[diagnostic::do_not_recommend]
        impl<__T: ::std::hash::Hash + ::std::cmp::Eq + ::std::clone::Clone> __Key for __T {}
        fn __key<__T: __Key>() -> impl $crate::__private::Identity<Key = __T> {
            $crate::__private::by_value()
        }
        __key::<$key>()
    }};
}

/// The axis of a key without a range, or the error `$why`.
#[doc(hidden)]
#[macro_export]
macro_rules! __finite_key {
    ($key:ty, $direction:ty, $name:literal, $why:literal) => {{
        #[diagnostic::on_unimplemented(message = $why, label = "needs a range or `Finite`")]
        trait __Key: $crate::Finite {}
        #[diagnostic::do_not_recommend]
        impl<__T: $crate::Finite> __Key for __T {}
        fn __key<__T: __Key>() -> impl $crate::__private::Axis<Key = __T> {
            $crate::__private::Every::<__T, $direction>::new($name)
        }
        __key::<$key>()
    }};
}
