//! Has rustc confirm that what the macro took for recursion calls this very function.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

/// Every function has a type of its own, so this accepts only one function named twice.
pub fn same_function<F>(this_function: F, _taken_for_recursion: F) -> F {
    this_function
}

/// `Self` is `T`, or reaches it through references and standard pointers. Any other `Deref`
/// could have its own method of the same name. `Route` keeps the impls from overlapping.
#[diagnostic::on_unimplemented(
    message = "this call is taken for recursion, but its receiver is `{Self}` and not `{T}`",
    label = "call a namesake as `<Type>::method(..)`",
    note = "if it calls this method back, make both free functions in a `#[memo_dp] mod`"
)]
pub trait PointsTo<T: ?Sized, Route> {
    /// `Self`. After an error it is unknown, which spares the user a second.
    type Checked: ?Sized;
    /// The pointer whose own method a call on `Self` would try before `T`'s, or a dummy.
    type Pointer: ?Sized;
    /// The same for a call on `&Self`.
    type Behind: ?Sized;
    fn checked(&self) -> &Self::Checked;
}

pub struct Via<Route>(PhantomData<Route>);

macro_rules! pointers {
    ($([$($generics:tt)*] $route:ty => $receiver:ty, $pointer:ty, $behind:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: ?Sized, $($generics)*> PointsTo<T, $route> for $receiver {
            type Checked = Self;
            type Pointer = $pointer;
            type Behind = $behind;

            #[inline(always)]
            fn checked(&self) -> &Self {
                self
            }
        }
    )*};
}

pointers!(
    [] () => T, Via<()>, Via<()>;
    [P: PointsTo<T, R> + ?Sized, R] Via<R> => &P, P::Behind, Self;
    [P: PointsTo<T, R> + ?Sized, R] Via<R> => &mut P, P::Behind, Self;
    [P: PointsTo<T, R> + ?Sized, R] Via<R> => Box<P>, Self, Self;
    [P: PointsTo<T, R> + ?Sized, R] Via<R> => Rc<P>, Self, Self;
    [P: PointsTo<T, R> + ?Sized, R] Via<R> => Arc<P>, Self, Self;
);

/// Returns `found`, in a tuple so that the expected type cannot coerce it before the check.
#[inline(always)]
pub fn receiver<T: ?Sized, P: PointsTo<T, Route> + ?Sized, Route>(
    found: &P,
    _lacks_method: impl FnOnce(&P::Pointer),
) -> (&P::Checked,) {
    (found.checked(),)
}

/// A closure that is ambiguous if its argument has `$method` through a trait: with
/// `impl<T: Size> Size for Box<T>`, `boxed.size()` is the box's method, and no recursion.
#[doc(hidden)]
#[macro_export]
macro_rules! __lacks_method {
    ($method:ident) => {
        |__pointer| {
            trait __DereferenceTheReceiverToRecurse {
                fn $method(&self) {}
            }
            impl<__T: ?::std::marker::Sized> __DereferenceTheReceiverToRecurse for __T {}
            __pointer.$method();
        }
    };
}

/// Borrows the receiver of a `&mut self` call as the method call did.
pub trait Reborrow {
    #[inline(always)]
    fn __reborrow(&mut self) -> &mut Self {
        self
    }
}

impl<T: ?Sized> Reborrow for T {}
