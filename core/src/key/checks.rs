//! Bounds that rustc checks with the macro's wording.
//!
//! Each check has a second impl that never applies. With only one, rustc would assume it, and then
//! report the unmet bound again at every use of the table.

/// Implemented by nothing.
pub trait Unmet {}

/// The identity of a by-value key, or the error `$why`.
#[doc(hidden)]
#[macro_export]
macro_rules! __hashed_key {
    ($key:ty, $why:literal) => {{
        #[diagnostic::on_unimplemented(message = $why, label = "needs `Hash + Eq + Clone`")]
        trait __Key<__R> {
            fn __make() -> __R {
                ::std::unreachable!()
            }
        }
        impl<__T: $crate::__private::Unmet> __Key<()> for __T {}
        impl<__T: ::std::hash::Hash + ::std::cmp::Eq + ::std::clone::Clone>
            __Key<$crate::__private::ByValue<__T>> for __T
        {
            fn __make() -> $crate::__private::ByValue<__T> {
                $crate::__private::by_value()
            }
        }
        <$key as __Key<_>>::__make()
    }};
}

/// The axis of a key without a range, or the error `$why`.
#[doc(hidden)]
#[macro_export]
macro_rules! __finite_key {
    ($key:ty, $direction:ty, $name:literal, $why:literal) => {{
        #[diagnostic::on_unimplemented(message = $why, label = "needs a range or `Finite`")]
        trait __Key<__R> {
            fn __make() -> __R {
                ::std::unreachable!()
            }
        }
        impl<__T: $crate::__private::Unmet> __Key<()> for __T {}
        impl<__T: $crate::Finite> __Key<$crate::__private::FiniteAxis<__T, $direction>> for __T {
            fn __make() -> $crate::__private::FiniteAxis<__T, $direction> {
                $crate::__private::FiniteAxis::new($name)
            }
        }
        <$key as __Key<_>>::__make()
    }};
}
