//! What `handle = name` returns.

pub(crate) mod captured;
pub(crate) mod memo;
mod survey;
pub(crate) mod watch;

use std::marker::PhantomData;

use self::memo::{ClosureMemo, HasRoot, Memo, Packed, Task};
use crate::error::{Error, attempt};
use crate::key::argument::Argument;
use crate::pace::Poll;
use crate::query::{Motive, Query};
use crate::table::Table;
use crate::tracer::Probing;

/// A function's table, kept between queries. The function that `handle = name` adds returns one.
///
/// It fixes the context and the ranges, and computes nothing until it is asked. With `bottom_up`,
/// the first question sweeps all the ranges. Of a large table that a plain call would roll, the
/// handle then keeps checkpoints and the last layer, and recomputes other parts as they are needed.
///
/// In [`capture!`](crate::capture) the handle is a local. No call made it, so it has no *root*, and
/// lacks the methods that answer for one: use `get` and `at`.
///
/// Its type cannot be named, and it cannot be shared between threads. To store or share results,
/// copy them out with [`for_each`](Self::for_each), [`entries`](Self::entries) or
/// [`steps`](Self::steps). `get` and `try_get` take the keys in signature order, and so does `at`,
/// which needs `steps`; they are shown here once for each number of keys.
///
/// ```
/// use memo_dp::{memo_dp, step};
///
/// #[memo_dp(sum in 0..=sum, bottom_up, handle = change, steps = usize)]
/// fn fewest(coins: &[usize], sum: usize) -> u32 {
///     let usable = coins.iter().filter(|&&coin| coin <= sum);
///     usable.map(|&coin| step!(coin, 1 + fewest(coins, sum - coin))).min().unwrap_or(0)
/// }
///
/// let table = change(&[1, 6, 9], 13);
/// assert_eq!((table.value(), table.get(12)), (3, 2));
///
/// let mut hardest = (0, 0);
/// table.for_each(|sum, &coins| hardest = hardest.max((coins, sum)));
/// assert_eq!(table.at(hardest.1).steps().collect::<Vec<_>>(), [1; 5]);
/// ```
pub struct Handle<Params, S, const STEPS: bool> {
    pub(crate) memo: S,
    /// An [`Argument`] for each argument of `get`.
    params: PhantomData<Params>,
}

#[allow(clippy::type_complexity)]
pub fn handle<Params, T: Table, K, L, P, U, F, const STEPS: bool>(
    table: T,
    root: K,
    pack: P,
    unpack: U,
    probing: Probing<T::Value, L>,
    run: F,
) -> Handle<Params, ClosureMemo<T, L, (P, U, F)>, STEPS>
where
    P: Fn(K) -> T::Key,
    U: Fn(T::Key) -> (K, bool),
    F: Fn(&T, Task<'_, T, L>) -> Option<T::Value>,
{
    let memo = ClosureMemo { table, root: pack(root), probing, closures: (pack, unpack, run) };
    Handle { memo, params: PhantomData }
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The function's result for the arguments that made this handle.
    pub fn value(&self) -> S::Value
    where
        S: HasRoot,
    {
        self.ask(self.memo.root(), Motive::Lookup, None)
    }

    /// [`value`](Self::value), returning a failure instead of panicking.
    pub fn try_value(&self) -> Result<S::Value, Error>
    where
        S: HasRoot,
    {
        attempt(|| self.value())
    }

    #[inline(never)]
    fn query(&self, query: Query<'_, Packed<S>, S::Value>) -> Option<S::Value> {
        self.memo.run(Task::Solve(query))
    }

    #[inline]
    pub(crate) fn ask(&self, key: Packed<S>, motive: Motive, poll: Poll<'_>) -> S::Value {
        self.memo
            .table()
            .find(&key)
            .unwrap_or_else(|_| self.query(Query::Result { key, motive, poll }).expect("a result"))
    }
}

macro_rules! getters {
    ($($param:ident $at:tt)*) => {
        #[allow(non_snake_case, unused_parens, clippy::too_many_arguments)]
        impl<$($param,)* S, const STEPS: bool> Handle<($($param,)*), S, STEPS> {
            /// The result for these keys. Computes what is missing, and keeps it.
            #[inline]
            pub fn get<'a>(&self, $($param: $param::Given),*) -> S::Value
            where
                $($param: Argument<'a>,)*
                S: Memo<Key = ($($param::Kept),*)>,
            {
                self.ask(self.memo.pack(($(<$param>::keep($param)),*)), Motive::Lookup, None)
            }
        }
    };
}

macro_rules! fallible_getters {
    ($($param:ident $at:tt)*) => {
        #[allow(non_snake_case, unused_parens, clippy::too_many_arguments)]
        impl<$($param,)* S, const STEPS: bool> Handle<($($param,)*), S, STEPS> {
            /// [`get`](Self::get), returning a failure instead of panicking.
            pub fn try_get<'a>(&self, $($param: $param::Given),*) -> Result<S::Value, Error>
            where
                $($param: Argument<'a>,)*
                S: Memo<Key = ($($param::Kept),*)>,
            {
                attempt(|| self.ask(self.memo.pack(($(<$param>::keep($param)),*)), Motive::Lookup, None))
            }
        }
    };
}

each_tuple!(getters);
each_tuple!(fallible_getters);
