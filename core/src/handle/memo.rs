//! What a handle holds: a table, with the context and the body that fill it.

use crate::query::Query;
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
    /// With whether the state is the handle's own function's, and no other's of its group.
    fn unpack(&self, key: Packed<Self>) -> (Self::Key, bool);
    /// `None` for a survey.
    fn run(&self, task: Task<'_, Self::Table, Self::Step>) -> Option<Self::Value>;
    fn probing(&self) -> &Probing<Self::Value, Self::Step>;
}

/// The form in which a table holds keys.
pub(crate) type Packed<S> = <<S as Memo>::Table as Table>::Key;

pub enum Task<'a, T: Table, L> {
    Solve(Query<'a, T::Key, T::Value>),
    /// Runs the key's body once more.
    Replay(&'a Tracer<'a, T::Key, T::Value, L>, T::Key),
}

/// Lets an opaque type borrow for a lifetime, in every edition.
pub trait Borrows<T: ?Sized> {}

impl<T: ?Sized, U> Borrows<T> for U {}

/// An opaque type declares it if its function has ranges.
#[diagnostic::on_unimplemented(
    message = "this handle has no ranges, so its keys cannot be listed",
    label = "give each key a range in the attribute, or use `entries()` for the states so far"
)]
pub trait HasRanges {}

impl<T: Table, L, C> HasRanges for ClosureMemo<T, L, C> {}

/// An opaque type declares it, as the call that made its handle had keys.
#[diagnostic::on_unimplemented(
    message = "a handle from `capture!` has no root, so this method has no keys to answer for",
    label = "give the keys: `get(..)`, `try_get(..)`, or `at(..)` for the solution"
)]
pub trait HasRoot {}

impl<T: Table, L, C> HasRoot for ClosureMemo<T, L, C> {}

/// The [`Memo`] that the attribute makes, whose type cannot be named.
pub struct ClosureMemo<T: Table, L, C> {
    pub(super) table: T,
    pub(super) root: T::Key,
    pub(super) probing: Probing<T::Value, L>,
    /// [`Memo::pack`], [`Memo::unpack`] and [`Memo::run`].
    pub(super) closures: C,
}

impl<T: Table, L, K, P, U, F> Memo for ClosureMemo<T, L, (P, U, F)>
where
    P: Fn(K) -> T::Key,
    U: Fn(T::Key) -> (K, bool),
    F: Fn(&T, Task<'_, T, L>) -> Option<T::Value>,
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

    fn pack(&self, key: K) -> T::Key {
        (self.closures.0)(key)
    }

    #[inline]
    fn unpack(&self, key: T::Key) -> (K, bool) {
        (self.closures.1)(key)
    }

    #[inline(always)]
    fn run(&self, task: Task<'_, T, L>) -> Option<T::Value> {
        (self.closures.2)(&self.table, task)
    }

    fn probing(&self) -> &Probing<T::Value, L> {
        &self.probing
    }
}
