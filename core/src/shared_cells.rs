//! Has rustc find the cells, locks and atomics that a type leads to, so that an alias hides none.
//!
//! What no impl here knows passes: a generic type, a `dyn`, a closure, a user's struct.

use std::borrow::Cow;
use std::cell::{Cell, LazyCell, OnceCell, RefCell, UnsafeCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;
use std::ops::Deref;
use std::pin::Pin;
use std::rc::{self, Rc};
use std::sync::{self, Arc, LazyLock, Mutex, OnceLock, RwLock, atomic};

use crate::kept::Kept;
use crate::type_probe::TypeOf;

/// A value can be changed through a shared reference to it. Write-once cells cannot.
pub trait IsCell {}

/// It is a cell, or leads to one; with `SHARED`, only through a pointer that its clones share.
/// `Route` says how, which keeps the impls apart.
pub trait Reaches<const SHARED: bool, Route> {}

pub struct Inside<Route>(PhantomData<Route>);
pub struct Beside<Route>(PhantomData<Route>);

impl<T: IsCell + ?Sized> Reaches<false, ()> for T {}

macro_rules! cells {
    ($($cell:ident)*) => {$(
        impl<T: ?Sized> IsCell for $cell<T> {}
        impl<T: Reaches<true, R> + ?Sized, R> Reaches<true, Inside<R>> for $cell<T> {}
    )*};
}

cells!(Cell RefCell UnsafeCell Mutex RwLock);

macro_rules! atomics {
    ($($bits:literal: $($name:ident)*;)*) => {
        $($(#[cfg(target_has_atomic = $bits)] impl IsCell for atomic::$name {})*)*
    };
}

atomics!(
    "8": AtomicBool AtomicU8 AtomicI8; "16": AtomicU16 AtomicI16; "32": AtomicU32 AtomicI32;
    "64": AtomicU64 AtomicI64; "ptr": AtomicUsize AtomicIsize;
);

impl<T> IsCell for atomic::AtomicPtr<T> {}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<const S: bool, T: Reaches<false, R> + ?Sized, R> Reaches<S, Inside<R>> for $pointer {}
    )*};
}

pointers!(&T, Rc<T>, Arc<T>, rc::Weak<T>, sync::Weak<T>);

macro_rules! holders {
    ($route:ident: $([$($generics:tt)*] $holder:ty;)*) => {$(
        impl<const S: bool, R, $($generics)*> Reaches<S, $route<R>> for $holder where T: Reaches<S, R> {}
    )*};
}

// The error of a `Result` is not examined.
holders!(Inside:
    [T: ?Sized] Box<T>; [T: ?Sized] &mut T; [T: ?Sized + ToOwned] Cow<'_, T>; [T] Kept<T>; [T] Pin<T>; [T] Reverse<T>;
    [T] Option<T>; [T, E] Result<T, E>; [T] [T]; [T, const N: usize] [T; N];
    [T] Vec<T>; [T] VecDeque<T>; [T] LinkedList<T>; [T] BinaryHeap<T>; [T] BTreeSet<T>; [T, H] HashSet<T, H>;
    [K, T] BTreeMap<K, T>; [K, T, H] HashMap<K, T, H>;
    [T] OnceCell<T>; [T] OnceLock<T>; [T, F] LazyCell<T, F>; [T, F] LazyLock<T, F>;
);
holders!(Beside: [T, V] BTreeMap<T, V>; [T, V, H] HashMap<T, V, H>;);

macro_rules! tuple_holder {
    ($first:ident $_:tt $($field:ident $at:tt)*) => {
        impl<const S: bool, R, $first: Reaches<S, R>, $($field),*> Reaches<S, Inside<R>> for ($first, $($field,)*) {}
        impl<const S: bool, R, $first, $($field),*> Reaches<S, Beside<R>> for ($first, $($field,)*)
        where
            ($($field,)*): Reaches<S, R>,
        {
        }
    };
}

each_tuple!(tuple_holder);

/// It is made of std's own types, and its clones share nothing that can change. With `CELLS` it may own cells.
#[diagnostic::on_unimplemented(
    message = "`capture!` must know a local's type to see that it holds no cell; write the type where the local is declared"
)]
pub trait Unshared<const CELLS: bool> {}

macro_rules! unshared {
    ($($plain:ty)*; $([$($part:ident)*] $holder:ty;)*) => {
        $(impl<const CELLS: bool> Unshared<CELLS> for $plain {})*
        $(impl<const CELLS: bool, $($part: Unshared<CELLS>),*> Unshared<CELLS> for $holder {})*
    };
}

unshared!(
    u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 bool char str String;
    [] ();
    [T] Box<T>; [T] Reverse<T>; [T] Option<T>; [T] [T]; [T] Vec<T>; [T] VecDeque<T>; [T] BinaryHeap<T>;
    [T] BTreeSet<T>; [T] HashSet<T>; [K T] BTreeMap<K, T>; [K T] HashMap<K, T>;
);

macro_rules! unshared_tuple {
    ($($field:ident $at:tt)*) => {
        impl<const CELLS: bool, $($field: Unshared<CELLS>),*> Unshared<CELLS> for ($($field,)*) {}
    };
}

each_tuple!(unshared_tuple);

impl<const CELLS: bool, T: Unshared<CELLS>, const N: usize> Unshared<CELLS> for [T; N] {}
impl<const CELLS: bool, T: Unshared<false> + ?Sized> Unshared<CELLS> for &T {}
impl<T: Unshared<true>> Unshared<true> for Cell<T> {}
impl<T: Unshared<true>> Unshared<true> for RefCell<T> {}

/// A method call on it finds a cell's. Unlike [`Reaches`], it follows a user's `Deref`, but into no
/// collection, where it could go round for ever.
pub trait DerefsToCell<Route> {}

impl<T: IsCell + ?Sized> DerefsToCell<()> for T {}
impl<P: Deref<Target: DerefsToCell<R>> + ?Sized, R> DerefsToCell<Inside<R>> for P {}

/// An answer that rustc can see.
#[derive(Default)]
pub struct Yes;
#[derive(Default)]
pub struct No;

#[allow(clippy::unused_self)]
impl Yes {
    pub fn or<T>(self, _: T) -> Yes {
        Yes
    }

    pub fn and<T>(self, other: T) -> T {
        other
    }

    pub fn denied(self) -> No {
        No
    }
}

#[allow(clippy::unused_self)]
impl No {
    pub fn or<T>(self, other: T) -> T {
        other
    }

    pub fn and<T>(self, _: T) -> No {
        No
    }

    pub fn denied(self) -> Yes {
        Yes
    }
}

/// Each is a trait whose method, called on `&&&TypeOf<T>`, returns [`Yes`] or [`No`].
macro_rules! questions {
    ($($question:ident $method:ident { $([$($generics:tt)*] $asked:ty, $route:ty => $answer:ty;)* })*) => {$(
        pub trait $question<Route> {
            type Answer: Default;

            fn $method(&self) -> Self::Answer {
                Default::default()
            }
        }

        impl<T: ?Sized> $question<()> for TypeOf<T> {
            type Answer = No;
        }

        $(impl<$($generics)*> $question<$route> for $asked {
            type Answer = $answer;
        })*
    )*};
}

questions! {
    HoldsCell __holds_cell { [T: Reaches<false, R> + ?Sized, R] &TypeOf<T>, R => Yes; }
    // rustc takes the first impl that may apply, which for a type that it has yet to infer must not be the refusal.
    LocalHoldsCell __local_holds_cell {
        [T: Unshared<false> + ?Sized] &&TypeOf<T>, () => No;
        [T: Reaches<false, R> + ?Sized, R] &TypeOf<T>, R => Yes;
    }
    ShowsAllSharing __shows_all_sharing {
        [T: Unshared<true> + ?Sized] &&TypeOf<T>, () => Yes;
        [T: Reaches<true, R> + ?Sized, R] &TypeOf<T>, R => Yes;
    }
    SharesCell __shares_cell { [T: Reaches<true, R> + ?Sized, R] &TypeOf<T>, R => Yes; }
    ActsAsCell __acts_as_cell { [T: DerefsToCell<R> + ?Sized, R] &TypeOf<T>, R => Yes; }
    // Whether a borrow through it can outlast it.
    IsReference __is_reference {
        [T: ?Sized] &TypeOf<&T>, () => Yes;
        [T: ?Sized] &TypeOf<&mut T>, () => Yes;
        [T: ?Sized] &TypeOf<Box<&T>>, () => Yes;
    }
    MayBeShared __may_be_shared {
        [T] &&TypeOf<Vec<T>>, () => No;
        [T: ?Sized] &&TypeOf<Box<T>>, () => No;
        [T: Deref + ?Sized] &TypeOf<T>, () => Yes;
    }
}

/// Returns `value`. The check stands beside it, so that its temporaries live as they did.
#[inline(always)]
pub fn after_check<T>((): (), value: T) -> T {
    value
}

/// Gives the error `$why` if `$answer` is [`Yes`], and does nothing when it is run.
#[doc(hidden)]
#[macro_export]
macro_rules! __refuse_if {
    ($($question:ident),+: $answer:expr, $why:literal) => {
        $crate::__refuse_if!($($question),+: $answer, $why, "this leads to a cell, a lock or an atomic")
    };
    ($($question:ident),+: $answer:expr, $why:literal, $label:literal) => {
        if false {
            use $crate::__private::{$($question as _),+};
            #[diagnostic::on_unimplemented(message = $why, label = $label)]
            trait __Passes {}
            #[diagnostic::do_not_recommend]
            impl __Passes for $crate::__private::No {}
            fn __check(_: impl __Passes) {}
            __check($answer);
        }
    };
}
