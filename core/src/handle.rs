//! What `handle = name` returns: a table, with the context and the body that fill it.

use std::marker::PhantomData;

use crate::error::{Error, attempt};
use crate::key::argument::Argument;
use crate::stats::Stats;
use crate::table::Table;
use crate::tracer::{Probing, Tracer};

/// A table and its body. Keys have the form that users see: flat, in signature order.
pub trait Memo {
    type Key;
    type Value: Clone;
    type Step;
    type Table: Table<Value = Self::Value>;

    fn table(&self) -> &Self::Table;
    fn root(&self) -> Packed<Self>;
    fn pack(&self, key: Self::Key) -> Packed<Self>;
    fn unpack(&self, key: Packed<Self>) -> Self::Key;
    /// Solves `key`, or with a tracer runs its body once more.
    fn run(&self, tracer: Option<&Tracing<'_, Self>>, key: Packed<Self>) -> Self::Value;
    fn probing(&self) -> &Probing<Self::Value, Self::Step>;
}

/// The form in which a table holds keys.
pub(crate) type Packed<S> = <<S as Memo>::Table as Table>::Key;
pub(crate) type Tracing<'a, S> = Tracer<'a, Packed<S>, <S as Memo>::Value, <S as Memo>::Step>;

/// Lets an opaque type borrow for a lifetime, in every edition.
pub trait Borrows<T: ?Sized> {}

impl<T: ?Sized, U> Borrows<T> for U {}

/// The [`Memo`] that an expansion makes, whose type cannot be named.
pub struct ClosureMemo<T: Table, K, L, F> {
    table: T,
    root: T::Key,
    pack: fn(K) -> T::Key,
    unpack: fn(T::Key) -> K,
    probing: Probing<T::Value, L>,
    run: F,
}

impl<T: Table, K, L, F> Memo for ClosureMemo<T, K, L, F>
where
    F: Fn(&T, Option<&Tracer<'_, T::Key, T::Value, L>>, T::Key) -> T::Value,
{
    type Key = K;
    type Value = T::Value;
    type Step = L;
    type Table = T;

    fn table(&self) -> &T {
        &self.table
    }

    fn root(&self) -> T::Key {
        T::copy_key(&self.root)
    }

    #[inline]
    fn pack(&self, key: K) -> T::Key {
        (self.pack)(key)
    }

    fn unpack(&self, key: T::Key) -> K {
        (self.unpack)(key)
    }

    #[inline]
    fn run(&self, tracer: Option<&Tracing<'_, Self>>, key: T::Key) -> T::Value {
        (self.run)(&self.table, tracer, key)
    }

    fn probing(&self) -> &Probing<T::Value, L> {
        &self.probing
    }
}

/// `Params` has an [`Argument`] for each argument of `get`; `STEPS` is whether there are `steps`.
pub struct Handle<Params, S, const STEPS: bool> {
    pub(crate) memo: S,
    params: PhantomData<Params>,
}

#[allow(clippy::type_complexity)]
pub fn handle<Params, T: Table, K, L, F, const STEPS: bool>(
    table: T,
    root: K,
    pack: fn(K) -> T::Key,
    unpack: fn(T::Key) -> K,
    probing: Probing<T::Value, L>,
    run: F,
) -> Handle<Params, ClosureMemo<T, K, L, F>, STEPS>
where
    F: Fn(&T, Option<&Tracer<'_, T::Key, T::Value, L>>, T::Key) -> T::Value,
{
    let memo = ClosureMemo { table, root: pack(root), pack, unpack, probing, run };
    Handle { memo, params: PhantomData }
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The function's result for the arguments that made this handle.
    pub fn value(&self) -> S::Value {
        self.memo.run(None, self.memo.root())
    }

    /// [`value`](Self::value), returning a failure instead of panicking.
    pub fn try_value(&self) -> Result<S::Value, Error> {
        attempt(|| self.value())
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.memo.table().usage()
    }

    /// A snapshot of the states computed so far. Several keys make a tuple.
    pub fn entries(&self) -> Vec<(S::Key, S::Value)> {
        let cells = self.memo.table().done_cells();
        cells.into_iter().map(|cell| (self.key_in(cell), self.value_in(cell))).collect()
    }

    pub(crate) fn key_in(&self, cell: usize) -> S::Key {
        self.memo.unpack(self.memo.table().key_of(cell))
    }

    pub(crate) fn value_in(&self, cell: usize) -> S::Value {
        self.memo.run(None, self.memo.table().key_of(cell))
    }
}

macro_rules! getters {
    (Handle: $($param:ident $at:tt)*) => {
        #[allow(non_snake_case, unused_parens, clippy::too_many_arguments)]
        impl<$($param,)* S, const STEPS: bool> Handle<($($param,)*), S, STEPS> {
            /// The result for these keys, in signature order. Computes what is missing.
            #[inline]
            pub fn get<'a>(&self, $($param: $param::Given),*) -> S::Value
            where
                $($param: Argument<'a>,)*
                S: Memo<Key = ($($param::Kept),*)>,
            {
                self.memo.run(None, self.memo.pack(($(<$param>::keep($param)),*)))
            }

            /// [`get`](Self::get), returning a failure instead of panicking.
            pub fn try_get<'a>(&self, $($param: $param::Given),*) -> Result<S::Value, Error>
            where
                $($param: Argument<'a>,)*
                S: Memo<Key = ($($param::Kept),*)>,
            {
                attempt(|| self.get($($param),*))
            }
        }
    };
}

each_tuple!(Handle: getters);
