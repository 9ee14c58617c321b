//! How keys are compared. Keys keep the types the user wrote; a marker type per key says whether
//! it is told apart by value, by address, by pointer or by bits.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

use crate::key::mixer::Mixer;

pub trait Identity {
    type Key;
    fn mix(key: &Self::Key, state: &mut Mixer);
    fn same(a: &Self::Key, b: &Self::Key) -> bool;
    fn copy(key: &Self::Key) -> Self::Key;

    /// As much of the hash as a table keeps.
    #[inline(always)]
    fn tag(key: &Self::Key) -> u32 {
        let mut state = Mixer::default();
        Self::mix(key, &mut state);
        (state.finish() & 0xffff_ffff) as u32
    }
}

pub struct ByValue<T>(PhantomData<fn() -> T>);

pub fn by_value<T>() -> ByValue<T> {
    ByValue(PhantomData)
}

impl<T: Hash + Eq + Clone> Identity for ByValue<T> {
    type Key = T;

    #[inline]
    fn mix(key: &T, state: &mut Mixer) {
        key.hash(state);
    }

    #[inline]
    fn same(a: &T, b: &T) -> bool {
        a == b
    }

    #[inline]
    fn copy(key: &T) -> T {
        key.clone()
    }
}

/// The table holds the references, so the borrow checker keeps their addresses from being reused.
pub struct ByAddress<R>(PhantomData<fn() -> R>);

pub fn by_address<R>() -> ByAddress<R> {
    ByAddress(PhantomData)
}

impl<'a, T: ?Sized> Identity for ByAddress<&'a T> {
    type Key = &'a T;

    #[inline]
    fn mix(key: &&'a T, state: &mut Mixer) {
        ptr::hash(*key, state);
    }

    #[inline]
    fn same(a: &&'a T, b: &&'a T) -> bool {
        ptr::eq(*a, *b)
    }

    #[inline]
    fn copy(key: &&'a T) -> &'a T {
        key
    }
}

/// An `Rc` or an `Arc`, or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "`by_address` is for an `Rc` or an `Arc`, and this is `{Self}`",
    label = "take it out of `by_address`: a plain reference is told apart by its address already"
)]
pub trait CountedPointer: Clone {
    fn pointee(&self) -> *const ();
}

macro_rules! counted_pointers {
    ($($pointer:ident)*) => {$(
        impl<T: ?Sized> CountedPointer for $pointer<T> {
            #[inline]
            fn pointee(&self) -> *const () {
                $pointer::as_ptr(self).cast()
            }
        }
    )*};
}

counted_pointers!(Rc Arc);

impl<P: CountedPointer> CountedPointer for Option<P> {
    #[inline]
    fn pointee(&self) -> *const () {
        self.as_ref().map_or(ptr::null(), P::pointee)
    }
}

/// The table holds a clone, which keeps the address from being reused.
pub struct ByPointer<P>(PhantomData<fn() -> P>);

pub fn by_pointer<P: CountedPointer>() -> ByPointer<P> {
    ByPointer(PhantomData)
}

impl<P: CountedPointer> Identity for ByPointer<P> {
    type Key = P;

    #[inline]
    fn mix(key: &P, state: &mut Mixer) {
        ptr::hash(key.pointee(), state);
    }

    #[inline]
    fn same(a: &P, b: &P) -> bool {
        a.pointee() == b.pointee()
    }

    #[inline]
    fn copy(key: &P) -> P {
        key.clone()
    }
}

/// For floats: `0.0` and `-0.0` are two keys, and a NaN is the same key as itself.
pub struct ByBits<F>(PhantomData<fn() -> F>);

pub fn by_bits<F>() -> ByBits<F> {
    ByBits(PhantomData)
}

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Identity for ByBits<$float> {
            type Key = $float;

            #[inline]
            fn mix(key: &$float, state: &mut Mixer) {
                Hash::hash(&key.to_bits(), state);
            }

            #[inline]
            fn same(a: &$float, b: &$float) -> bool {
                a.to_bits() == b.to_bits()
            }

            #[inline]
            fn copy(key: &$float) -> $float {
                *key
            }
        }
    )*};
}

floats!(f32 f64);

/// Several keys nest to the left, as in `((a, b), c)`, so pairs serve any number of them.
impl<A: Identity, B: Identity> Identity for (A, B) {
    type Key = (A::Key, B::Key);

    #[inline]
    fn mix(key: &Self::Key, state: &mut Mixer) {
        A::mix(&key.0, state);
        B::mix(&key.1, state);
    }

    #[inline]
    fn same(a: &Self::Key, b: &Self::Key) -> bool {
        A::same(&a.0, &b.0) && B::same(&a.1, &b.1)
    }

    #[inline]
    fn copy(key: &Self::Key) -> Self::Key {
        (A::copy(&key.0), B::copy(&key.1))
    }
}

/// A key whose written type is an `Option` of a reference or a float.
pub struct InOption<I>(pub I);

impl<I: Identity> Identity for InOption<I> {
    type Key = Option<I::Key>;

    #[inline]
    fn mix(key: &Self::Key, state: &mut Mixer) {
        state.write_u8(key.is_some().into());
        if let Some(inner) = key {
            I::mix(inner, state);
        }
    }

    #[inline]
    fn same(a: &Self::Key, b: &Self::Key) -> bool {
        match (a, b) {
            (Some(a), Some(b)) => I::same(a, b),
            _ => a.is_none() && b.is_none(),
        }
    }

    #[inline]
    fn copy(key: &Self::Key) -> Self::Key {
        key.as_ref().map(I::copy)
    }
}

/// A key whose written type is a tuple with a reference or a float in it.
pub struct InTuple<T>(pub T);

macro_rules! tuple_identity {
    ($($field:ident $at:tt)*) => {
        impl<$($field: Identity),*> Identity for InTuple<($($field,)*)> {
            type Key = ($($field::Key,)*);

            #[inline]
            fn mix(key: &Self::Key, state: &mut Mixer) {
                $($field::mix(&key.$at, state);)*
            }

            #[inline]
            fn same(a: &Self::Key, b: &Self::Key) -> bool {
                $($field::same(&a.$at, &b.$at))&&*
            }

            #[inline]
            fn copy(key: &Self::Key) -> Self::Key {
                ($($field::copy(&key.$at),)*)
            }
        }
    };
}

each_tuple!(tuple_identity);
