//! What `capture!` binds.
//!
//! The table is a local of its own, and all else here only borrows. So nothing that holds the user's
//! locals has a destructor, and they are free again after the function's last use.

use std::marker::PhantomData;

use super::Handle;
use super::memo::{HasRanges, Memo, Task};
use crate::query::{Query, find_or};
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::tracer::{Probing, Tracer};

/// A table, and the closure that answers what it lacks.
pub struct Solver<'a, T, F> {
    table: &'a T,
    answer: F,
}

#[inline]
pub fn solver<T: Table, F>(table: &T, answer: F) -> Solver<'_, T, F>
where
    F: Fn(&T, Query<'_, T::Key, T::Value>) -> Option<T::Value>,
{
    Solver { table, answer }
}

impl<T: Table, F> Solver<'_, T, F>
where
    F: Fn(&T, Query<'_, T::Key, T::Value>) -> Option<T::Value>,
{
    #[inline]
    pub fn result_for(&self, key: T::Key) -> T::Value {
        find_or(self.table, key, |query| (self.answer)(self.table, query))
    }

    /// `replay` runs a key's body once more, if the function has `steps`.
    #[allow(clippy::type_complexity)]
    pub fn rootless_handle<Params, const STEPS: bool, K, L, P, U, R>(
        &self,
        pack: P,
        unpack: U,
        probing: Probing<T::Value, L>,
        replay: R,
    ) -> Handle<Params, CapturedMemo<'_, T, F, L, (P, U, R)>, STEPS>
    where
        P: Fn(K) -> T::Key,
        U: Fn(T::Key) -> (K, bool),
        R: Fn(&T, &Tracer<'_, T::Key, T::Value, L>, T::Key) -> Option<T::Value>,
    {
        let memo = CapturedMemo { solver: self, probing, closures: (pack, unpack, replay) };
        Handle { memo, params: PhantomData }
    }
}

pub struct CapturedMemo<'a, T: Table, F, L, C> {
    solver: &'a Solver<'a, T, F>,
    probing: Probing<T::Value, L>,
    closures: C,
}

impl<S: Shape, V: Clone, F, L, C> HasRanges for CapturedMemo<'_, ArrayTable<S, V>, F, L, C> {}

impl<T: Table, F, L, K, P, U, R> Memo for CapturedMemo<'_, T, F, L, (P, U, R)>
where
    F: Fn(&T, Query<'_, T::Key, T::Value>) -> Option<T::Value>,
    P: Fn(K) -> T::Key,
    U: Fn(T::Key) -> (K, bool),
    R: Fn(&T, &Tracer<'_, T::Key, T::Value, L>, T::Key) -> Option<T::Value>,
{
    type Key = K;
    type Value = T::Value;
    type Step = L;
    type Table = T;

    fn table(&self) -> &T {
        self.solver.table
    }

    fn root(&self) -> T::Key {
        unreachable!("whatever needs a root is bound by `HasRoot`")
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
        match task {
            Task::Solve(query) => (self.solver.answer)(self.table(), query),
            Task::Replay(tracer, key) => (self.closures.2)(self.table(), tracer, key),
        }
    }

    fn probing(&self) -> &Probing<T::Value, L> {
        &self.probing
    }
}
