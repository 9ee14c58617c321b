//! Has rustc refuse a marker that is given no chain. The attribute cannot, as the name may be that of a
//! user's own macro.

/// A marker passes its argument through this. In a body that misuses it, a trait's method comes first.
pub struct MarkerGate;

#[allow(clippy::unused_self)]
impl MarkerGate {
    #[inline(always)]
    pub const fn __range_query<T>(&self, result: T) -> T {
        result
    }

    #[inline(always)]
    pub const fn __monotone<T>(&self, result: T) -> T {
        result
    }
}

/// Gives the error `$why` for each marker in the rest of the block that calls `$method`.
#[doc(hidden)]
#[macro_export]
macro_rules! __refuse_marker {
    ($method:ident, $why:literal) => {
        mod $method {
            #[diagnostic::on_unimplemented(message = $why, label = "this would run as a plain loop")]
            pub(super) trait Chain {}

            pub(super) trait Refusal: Sized {
                fn $method<T>(self, result: T) -> T
                where
                    Self: Chain,
                {
                    result
                }
            }

            impl<T> Refusal for T {}
        }
        use $method::Refusal as _;
    };
}
