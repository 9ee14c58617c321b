//! Copies of the data that a front's body reads through a pointer: a `Vec`'s address and length, or
//! a local of `capture!`.
//!
//! Any cell at the front's edge may make a call, after which the optimiser would load them again,
//! and forget what the hints said of them. The loop would stay scalar, at ten times the time.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use super::preload::Place;

/// Stands for a value that is borrowed for `'a`, and so neither changes nor goes away.
pub struct Nearby<'a, T>(ManuallyDrop<T>, PhantomData<&'a T>);

impl<T> Deref for Nearby<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// A list, behind any number of references. It keeps its type, for which a user may have impls.
pub trait Listing<'a> {
    type Near;

    fn near(&'a self) -> Self::Near;
}

macro_rules! listings {
    (Listing: $([$($item:ident)?] $owned:ty, $slice:ty;)*) => {$(
        impl<'a $(, $item: 'a)?> Listing<'a> for $owned {
            type Near = Nearby<'a, Self>;

            #[inline(always)]
            fn near(&'a self) -> Self::Near {
                // SAFETY: the copy is never dropped or lent mutably, lasts no longer than the borrow
                // of the original, and has no cell in its own bytes.
                Nearby(ManuallyDrop::new(unsafe { std::ptr::read(self) }), PhantomData)
            }
        }

        impl<'a $(, $item: 'a)?> Listing<'a> for $slice {
            type Near = &'a Self;

            #[inline(always)]
            fn near(&'a self) -> &'a Self {
                self
            }
        }
    )*};
}

listings!(Listing: [T] Vec<T>, [T]; [] String, str;);

impl<'a, L: Listing<'a> + ?Sized> Listing<'a> for &L {
    type Near = L::Near;

    #[inline(always)]
    fn near(&'a self) -> L::Near {
        L::near(self)
    }
}

/// `(&Place(&data)).__near_list()` finds this, or else [`Faraway`].
pub trait NearList<N> {
    fn __near_list(&self) -> N;
}

impl<'a, L: Listing<'a> + ?Sized> NearList<L::Near> for Place<'a, L> {
    #[inline(always)]
    fn __near_list(&self) -> L::Near {
        self.0.near()
    }
}

/// `(&Place(&data)).__near_value()` finds this, or else [`Faraway`].
pub trait NearValue<'a, T> {
    fn __near_value(&self) -> Nearby<'a, T>;
}

impl<'a, T: Copy> NearValue<'a, T> for Place<'a, T> {
    #[inline(always)]
    fn __near_value(&self) -> Nearby<'a, T> {
        Nearby(ManuallyDrop::new(*self.0), PhantomData)
    }
}

/// Anything else is read where it is.
pub trait Faraway<'a, T: ?Sized> {
    fn __near_list(&self) -> &'a T;
    fn __near_value(&self) -> &'a T;
}

impl<'a, T: ?Sized> Faraway<'a, T> for &Place<'a, T> {
    #[inline(always)]
    fn __near_list(&self) -> &'a T {
        self.0
    }

    #[inline(always)]
    fn __near_value(&self) -> &'a T {
        self.0
    }
}

/// `*nearby!(__near_list, &data)` can be indexed as `data` can, and `*nearby!(__near_value, &data)` is `data`.
#[doc(hidden)]
#[macro_export]
macro_rules! __nearby {
    ($kind:ident, $data:expr) => {{
        #[allow(unused_imports)]
        use $crate::__private::{Faraway as _, NearList as _, NearValue as _};
        (&$crate::__private::Place($data)).$kind()
    }};
}
