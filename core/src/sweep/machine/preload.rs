//! Loads, ahead of the loop of a layer or a front, the data that all its cells share, such as `items[i]`.
//!
//! The optimiser cannot move a load that stands in a branch out of a loop, and such a loop stays
//! scalar, at ten times the time. But it does reuse an earlier load of the same place. The body
//! is left as it is, and nothing that is loaded here is ever used.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.
#![allow(clippy::ref_as_ptr)] // `ptr::from_ref` came after Rust 1.75.
#![allow(unsafe_code)]
#![cfg_attr(any(miri, not(target_arch = "x86_64")), allow(dead_code, unused))]

use std::mem::{MaybeUninit, align_of, size_of};

use super::unrolled::unrolled;

/// Larger values are left to the loop.
const MOST_WORDS: usize = 8;

/// `(&&&Place(&data)).__preload()` finds [`AsList`], else [`AsCopy`], else [`AsNeither`]. A user's
/// trait must not have a method of the same name.
pub struct Place<'a, T: ?Sized>(pub &'a T);

pub trait List {
    type Item;

    fn items(&self) -> &[Self::Item];
}

impl<T> List for [T] {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> List for [T; N] {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }
}

impl<T> List for Vec<T> {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }
}

impl List for str {
    type Item = u8;

    #[inline(always)]
    fn items(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl List for String {
    type Item = u8;

    #[inline(always)]
    fn items(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<L: List + ?Sized> List for &L {
    type Item = L::Item;

    #[inline(always)]
    fn items(&self) -> &[L::Item] {
        L::items(self)
    }
}

pub trait AsList<'a> {
    type Item;

    fn __item(&self, at: usize) -> Option<&'a Self::Item>;
    fn __length(&self) -> Option<usize>;
    fn __preload(&self);
}

impl<'a, L: List + ?Sized> AsList<'a> for &&Place<'a, L> {
    type Item = L::Item;

    #[inline(always)]
    fn __item(&self, at: usize) -> Option<&'a L::Item> {
        self.0.items().get(at)
    }

    #[inline(always)]
    fn __length(&self) -> Option<usize> {
        Some(self.0.items().len())
    }

    #[inline(always)]
    fn __preload(&self) {
        load_words(&self.0.items());
    }
}

pub trait AsCopy {
    fn __preload(&self);
}

impl<T: Copy> AsCopy for &Place<'_, T> {
    #[inline(always)]
    fn __preload(&self) {
        load_words(self.0);
    }
}

pub trait AsNeither {
    #[inline(always)]
    fn __item(&self, _: usize) -> Option<&'static ()> {
        Some(&())
    }

    #[inline(always)]
    fn __length(&self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn __preload(&self) {}
}

impl<T: ?Sized> AsNeither for Place<'_, T> {}

/// A field, which may not be borrowed if its struct is packed.
pub struct FieldAt<T: ?Sized>(pub *const T);

impl<T> FieldAt<T> {
    /// # Safety
    /// The field must be readable for as long as `_holder` may live.
    #[inline(always)]
    pub unsafe fn __borrow<'a, W: 'a>(self, _holder: W) -> Option<&'a T> {
        // SAFETY: it is aligned, and the caller vouches for the rest.
        (self.0 as usize & (align_of::<T>() - 1) == 0).then(|| unsafe { &*self.0 })
    }
}

pub trait AsUnsized: Sized {
    /// # Safety
    /// None is needed; it only has the form of [`FieldAt::__borrow`].
    #[inline(always)]
    unsafe fn __borrow<W>(self, _: W) -> Option<&'static ()> {
        Some(&())
    }
}

impl<T: ?Sized> AsUnsized for FieldAt<T> {}

/// By words, as a copy of the whole would not be reused for its fields. The empty assembly keeps each
/// load; unlike `black_box` or a volatile store, it does not make the optimiser forget what memory holds.
#[inline(always)]
fn load_words<T: Copy>(value: &T) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    {
        macro_rules! words {
            ($word:ty, $class:ident, $text:literal) => {
                unrolled::<MOST_WORDS>(#[inline(always)] |at| {
                    if at < size_of::<T>() / size_of::<$word>() {
                        // SAFETY: the word lies in `value`, is aligned as that is, and may hold anything.
                        // A `Copy` type has no cell that another thread could be writing.
                        unsafe {
                            let word = (value as *const T).cast::<MaybeUninit<$word>>().add(at).read();
                            std::arch::asm!($text, in($class) word, options(nomem, nostack, preserves_flags));
                        }
                    }
                })
            };
        }
        match align_of::<T>() {
            1 => words!(u8, reg_byte, "/* {0} */"),
            2 => words!(u16, reg, "/* {0:x} */"),
            4 => words!(u32, reg, "/* {0:e} */"),
            _ => words!(u64, reg, "/* {0:r} */"),
        }
    }
}

/// `Some(&whole.a.b)`, if that is aligned.
#[doc(hidden)]
#[macro_export]
macro_rules! __field {
    ($whole:ident $(.$field:tt)+) => {{
        use $crate::__private::AsUnsized as _;
        // It borrows the field alone, as the body does.
        let __holder = || { let _ = $whole$(.$field)+; ::std::ptr::addr_of!($whole$(.$field)+) };
        let __field = $crate::__private::FieldAt(::std::ptr::addr_of!($whole$(.$field)+));
        // SAFETY: the closure holds a shared borrow of it, and would not compile for a union's.
        unsafe { __field.__borrow(__holder) }
    }};
}

/// `preload!(exists, Some(&data))`, or with a third argument, of `data[at]`. It is false if there is
/// no such item, which `exists` rules out.
#[doc(hidden)]
#[macro_export]
macro_rules! __preload {
    ($exists:tt, $data:expr $(, $at:expr)?) => {{
        use $crate::__private::{AsCopy as _, AsList as _, AsNeither as _};
        let __data = $data;
        match __data$(.and_then(|__data| (&&&$crate::__private::Place(__data)).__item($at as usize)))? {
            ::std::option::Option::Some(__item) => {
                (&&&$crate::__private::Place(__item)).__preload();
                true
            }
            ::std::option::Option::None if $exists => ::std::unreachable!(),
            ::std::option::Option::None => false,
        }
    }};
}

/// `length!(Some(&data))` is that of `data`, if it is a list.
#[doc(hidden)]
#[macro_export]
macro_rules! __length {
    ($data:expr) => {{
        use $crate::__private::{AsList as _, AsNeither as _};
        $data.and_then(|__data| (&&&$crate::__private::Place(__data)).__length())
    }};
}
