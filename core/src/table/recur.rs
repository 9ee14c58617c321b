//! Ties a body, which is a closure, to itself.
//!
//! A closure cannot name its own type, so it calls itself through `dyn Miss`. The body is inlined
//! into [`TiedBody::miss`], where that object is a constant, and the call becomes a direct one.
//!
//! A debug build gives all that is inlined its own part of that frame. So there the functions that
//! return before the next level begins are not forced in.

use super::{Table, View};
use crate::frames::Caller;
use crate::stack::{grow, is_low};

/// An outermost call, top-down.
#[inline]
pub fn solve<T: Table, F>(table: &T, key: T::Key, body: F) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    table.find(&key).unwrap_or_else(|hint| {
        let tied = TiedBody::new(table, body, ());
        table.on_own_stack(|| tied.miss(hint, None, key))
    })
}

/// What a body makes its recursive calls through.
pub struct Recur<'a, T: Table> {
    view: &'a View<'a, T>,
    on_miss: &'a dyn Miss<T::Key, T::Value>,
}

impl<T: Table> Recur<'_, T> {
    /// A hit is inlined where the body calls; only a miss is a real call.
    #[inline(always)]
    pub fn call(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        match T::find_in(self.view, &key) {
            Ok(value) => value,
            Err(hint) => self.on_miss.miss(hint, caller, key),
        }
    }
}

impl<T: Table> Clone for Recur<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Table> Copy for Recur<'_, T> {}

pub trait Miss<K, V> {
    fn miss(&self, hint: usize, caller: Caller<'_>, key: K) -> V;
}

/// Attends each miss of a solve.
pub trait Aide<K, V> {
    /// A result from elsewhere, which is then not computed or stored.
    #[inline(always)]
    fn before_miss(&self, _key: &K) -> Option<V> {
        None
    }

    #[inline(always)]
    fn after_miss(&self) {}
}

impl<K, V> Aide<K, V> for () {}

pub(crate) type AnyAide<'a, K, V> = Option<&'a dyn Aide<K, V>>;

impl<K, V> Aide<K, V> for Option<&dyn Aide<K, V>> {
    #[inline(always)]
    fn before_miss(&self, key: &K) -> Option<V> {
        (*self)?.before_miss(key)
    }

    #[inline(always)]
    fn after_miss(&self) {
        if let Some(aide) = self {
            aide.after_miss();
        }
    }
}

pub(crate) struct TiedBody<'a, T: Table, F, A> {
    view: View<'a, T>,
    body: F,
    aide: A,
}

impl<'a, T: Table, F, A> TiedBody<'a, T, F, A> {
    #[inline(always)]
    pub(crate) fn new(table: &'a T, body: F, aide: A) -> Self {
        TiedBody { view: table.view(), body, aide }
    }
}

impl<T: Table, F, A: Aide<T::Key, T::Value>> Miss<T::Key, T::Value> for TiedBody<'_, T, F, A>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(never)]
    fn miss(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        if is_low() {
            return miss_on_next_segment(self.view.table, self, hint, caller, key);
        }
        if let Some(value) = self.aide.before_miss(&key) {
            return value;
        }
        let value = self.view.table.compute(
            hint,
            caller,
            key,
            #[inline(always)]
            move |caller, key| (self.body)(Recur { view: &self.view, on_miss: self }, caller, key),
        );
        self.aide.after_miss();
        value
    }
}

/// Apart, so that its closure takes no room in the frame of every miss.
#[cold]
#[inline(never)]
fn miss_on_next_segment<T: Table>(
    table: &T,
    on_miss: &dyn Miss<T::Key, T::Value>,
    hint: usize,
    caller: Caller<'_>,
    key: T::Key,
) -> T::Value {
    grow(table.site(), caller, || on_miss.miss(hint, caller, key))
}

/// Returns its argument. A closure can carry `#[inline(always)]` as an argument, but not in a `let`.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}
