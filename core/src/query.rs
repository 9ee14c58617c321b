//! What a handle asks of the closure that its expansion gives it.

use crate::frames::Caller;
use crate::pace::{Pace, Poll};
use crate::table::Table;
use crate::table::recur::{Miss, Recur, TiedBody};

pub enum Query<'a, K, V> {
    Result {
        key: K,
        motive: Motive,
        poll: Poll<'a>,
    },
    /// Is given what a sweep keeps outside the table, if there is a sweep.
    Survey(&'a dyn Fn(&dyn Survey<K, V>)),
}

/// Why a result is wanted, which decides what becomes of a chunk that is filled again for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Motive {
    /// The user asked. The chunk stays.
    Lookup,
    /// Tracing needs it. The chunk stays until another is needed.
    Trace,
    /// That too, and the results that this key's body reads are needed next.
    Replay,
}

/// Is given some keys, and the result of each.
pub(crate) type Visitor<'a, K, V> = &'a dyn Fn(&[K], &[V]);

/// Questions about all of a sweep.
pub trait Survey<K, V> {
    fn has_found(&self, key: &K) -> bool;
    /// Gives each key in the ranges once to `visit`, or else to `miss`.
    fn stream(&self, visit: Visitor<'_, K, V>, miss: &dyn Fn(K));
    /// The states and the bytes that it has, and the table has not.
    fn usage(&self) -> (usize, usize);
}

impl<'a, K, V> Query<'a, K, V> {
    /// The answer of a top-down table, which has no sweep to survey.
    #[inline(always)]
    pub fn solving(self, solve: impl FnOnce(K) -> V) -> Option<V> {
        let Query::Result { key, .. } = self else { return None };
        Some(solve(key))
    }

    #[inline]
    pub fn top_down_pace(&self) -> Pace<'a> {
        Pace::in_short_stints(if let Query::Result { poll, .. } = *self { poll } else { None })
    }
}

/// The result that the table has for `key`, or else the answer to a query.
#[inline]
pub fn find_or<T: Table>(
    table: &T,
    key: T::Key,
    answer: impl FnOnce(Query<'_, T::Key, T::Value>) -> Option<T::Value>,
) -> T::Value {
    table.find(&key).unwrap_or_else(|_| {
        answer(Query::Result { key, motive: Motive::Lookup, poll: None }).expect("a result")
    })
}

/// A query to a top-down table.
#[inline]
pub fn solve_kept<T: Table, F>(
    table: &T,
    query: Query<'_, T::Key, T::Value>,
    body: F,
) -> Option<T::Value>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let tied = TiedBody::new(table, body, query.top_down_pace());
    query.solving(|key| {
        table.find(&key).unwrap_or_else(|hint| table.on_own_stack(|| tied.miss(hint, None, key)))
    })
}
