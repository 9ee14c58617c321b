//! What a handle asks of the closure that its expansion gives it.

use crate::frames::Caller;
use crate::pace::{Pace, Poll};
use crate::table::Table;
use crate::table::recur::{Miss, Recur, TiedBody};

/// A request for one key's result, unless it is to `inspect`.
pub struct Query<'a, K, V> {
    pub(crate) motive: Motive,
    pub(crate) poll: Poll<'a>,
    /// Is given what a sweep keeps outside the table, if there is a sweep.
    pub(crate) inspect: Option<Inspect<'a, K, V>>,
}

pub(crate) type Inspect<'a, K, V> = &'a dyn Fn(&dyn Source<K, V>);

/// Why a result is wanted, which decides what is kept of a block that is recomputed for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motive {
    /// The user asked. The block stays.
    Lookup,
    /// Tracing needs it. The block stays until another is needed.
    Trace,
    /// That too, and the results that this key's body reads are needed next.
    Replay,
}

/// Is given some keys, and the result of each.
pub(crate) type Visitor<'a, K, V> = &'a dyn Fn(&[K], &[V]);

/// A sweep, with all that it keeps.
pub(crate) trait Source<K, V> {
    /// Sweeps what is left of the ranges, for the sake of `key`. Without a limit, it begins again.
    fn sweep_rest(&self, key: &K, is_limited: bool) -> Swept;
    /// The result for `key`, if the sweep has found it.
    fn recall(&self, key: &K, motive: Motive) -> Option<V>;
    /// Gives each key in the ranges once to `visit`, or else to `miss`.
    fn stream(&self, visit: Visitor<'_, K, V>, miss: &dyn Fn(K));
    /// The states and the bytes that it has, and the table has not.
    fn share(&self) -> (usize, usize);
}

/// How far a [`Source`] has come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Swept {
    NotYet,
    Through,
    /// Its budget ended it, and a sweep without one would go further.
    Partly,
    /// A failure ended it.
    ForGood,
}

impl<K, V> Query<'_, K, V> {
    #[inline]
    pub fn lookup() -> Self {
        Query { motive: Motive::Lookup, poll: None, inspect: None }
    }

    /// The answer of a top-down table, which has no sweep to inspect.
    #[inline(always)]
    pub fn solving(&self, solve: impl FnOnce() -> V) -> Option<V> {
        self.inspect.is_none().then(solve)
    }

    /// For the members that have tables of their own.
    #[inline]
    pub fn members_pace(&self) -> Pace<'_> {
        Pace::in_short_stints(self.poll)
    }
}

/// The result that the table has for `key`, or else the answer to a query.
#[inline]
pub fn find_or<T: Table>(
    table: &T,
    key: T::Key,
    query: impl FnOnce(T::Key) -> Option<T::Value>,
) -> T::Value {
    table.find(&key).unwrap_or_else(|_| query(key).expect("a result"))
}

/// A query to a top-down table.
#[inline]
pub fn solve_kept<T: Table, F>(
    table: &T,
    query: &Query<'_, T::Key, T::Value>,
    key: T::Key,
    body: F,
) -> Option<T::Value>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    query.solving(|| {
        let tied = TiedBody::new(table, body, Pace::in_short_stints(query.poll));
        table.find(&key).unwrap_or_else(|hint| table.on_own_stack(|| tied.miss(hint, None, key)))
    })
}
