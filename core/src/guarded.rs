//! Top-down, for a function that may have a guard as in `guards.rs`.

use std::hash::Hasher;

use crate::error::CYCLE;
use crate::frames::{Caller, Describe, Frame, StateId};
use crate::guards::{Guarded, run_again, run_first};
use crate::hash::Mixer;
use crate::query::Query;
use crate::stack::is_low;
use crate::table::View;
use crate::table::claims::{Begun, Claims};
use crate::table::recur::{Aide, Miss, Recur, miss_on_next_segment};

/// An outermost call.
#[inline]
pub fn solve_guarded<T: Claims, F>(table: &T, key: T::Key, body: F) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    Tied { table, view: table.view(), body, aide: () }.solve(key)
}

/// A query to a table that outlives it.
#[inline]
pub fn solve_kept_guarded<T: Claims, F>(
    table: &T,
    query: Query<'_, T::Key, T::Value>,
    body: F,
) -> Option<T::Value>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let aide = query.top_down_pace();
    query.solving(|key| Tied { table, view: table.view(), body, aide }.solve(key))
}

/// [`Table::call_with`](crate::table::Table::call_with)
#[inline]
pub fn call_guarded<T: Claims>(
    table: &T,
    caller: Caller<'_>,
    key: T::Key,
    body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
) -> T::Value {
    table
        .find(&key)
        .unwrap_or_else(|hint| table.with_stack(caller, || compute(table, hint, caller, key, body)))
}

struct Tied<'a, T: Claims, F, A> {
    table: &'a T,
    view: View<'a, T>,
    body: F,
    aide: A,
}

impl<T: Claims, F, A: Aide<T::Key, T::Value>> Tied<'_, T, F, A>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline]
    fn solve(&self, key: T::Key) -> T::Value {
        let table = self.table;
        table.find(&key).unwrap_or_else(|hint| table.on_own_stack(|| self.miss(hint, None, key)))
    }
}

impl<T: Claims, F, A: Aide<T::Key, T::Value>> Miss<T::Key, T::Value> for Tied<'_, T, F, A>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(never)]
    fn miss(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        if is_low() {
            return miss_on_next_segment(self.table, self, hint, caller, key);
        }
        self.aide.before_miss(&key);
        let body = |caller: Caller<'_>, key| (self.body)(Recur::new(&self.view, self), caller, key);
        let value = compute(self.table, hint, caller, key, body);
        self.aide.after_miss();
        value
    }
}

#[inline(always)]
fn compute<T: Claims>(
    table: &T,
    hint: usize,
    caller: Caller<'_>,
    key: T::Key,
    body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
) -> T::Value {
    let claim = match table.begin(hint, caller, &key) {
        Begun::Claimed(claim) => claim,
        Begun::Running => return meet(table, caller, key, body),
        Begun::Done(value) => return value,
    };
    let (value, may_store) = run_first(
        || identify(table, &table.claimed_key(&claim)),
        || body(Some(&table.frame(&claim, caller)), key),
    );
    if may_store {
        table.fill(claim, caller, value.clone());
    }
    value
}

#[cold]
#[inline(never)]
fn meet<T: Claims>(
    table: &T,
    caller: Caller<'_>,
    key: T::Key,
    body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
) -> T::Value {
    let state = Again(table, T::copy_key(&key));
    let frame = Frame { caller, table: &state, cell: 0 };
    run_again(identify(table, &key), || body(Some(&frame), key))
        .unwrap_or_else(|| table.site().raise(CYCLE, &frame.cycle()))
}

fn identify<T: Claims>(table: &T, key: &T::Key) -> Guarded {
    let mut state = Mixer::default();
    T::mix_key(key, &mut state);
    (std::ptr::from_ref(table).addr(), state.finish())
}

/// A state that runs again.
struct Again<'a, T: Claims>(&'a T, T::Key);

impl<T: Claims> Describe for Again<'_, T> {
    fn function(&self) -> &'static str {
        self.0.site().origin.name
    }

    fn describe(&self, _: usize) -> String {
        (self.0.site().show)(&self.1)
    }

    fn id(&self, _: usize) -> StateId {
        identify(self.0, &self.1)
    }
}
