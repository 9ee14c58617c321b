//! Ties a body, which is a closure, to itself.
//!
//! A closure cannot name its own type, so it calls itself through `dyn Miss`. The body is inlined
//! into [`TiedBody::miss`], where that object is a constant, and the call becomes a direct one.
//!
//! A debug build gives all that is inlined its own part of that frame. So there the functions that
//! return before the next level begins are not forced in.

use std::mem::needs_drop;

use super::{OUTSIDE, Table, View};
use crate::frames::Caller;
use crate::stack::{grow, is_low};

/// An outermost call, top-down.
#[inline]
pub fn solve<T: Table, F>(table: &T, key: T::Key, body: F) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    table.find(&key).unwrap_or_else(|hint| solve_missed(table, hint, key, body))
}

/// [`solve`] on a table that serves many calls, most of which are hits.
#[inline(always)]
pub fn solve_rarely<T: Table, F>(table: &T, key: T::Key, body: F) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    match table.find(&key) {
        Ok(value) => value,
        Err(hint) => apart(move || solve_missed(table, hint, key, body)),
    }
}

#[inline(always)]
fn solve_missed<T: Table, F>(table: &T, hint: usize, key: T::Key, body: F) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let tied = TiedBody::new(table, body, ());
    table.on_own_stack(|| tied.miss(hint, None, key))
}

/// What a body makes its recursive calls through.
pub struct Recur<'a, T: Table, B = NoBases> {
    view: &'a View<'a, T>,
    on_miss: &'a dyn Miss<T::Key, T::Value>,
    bases: B,
}

/// Knows the base cases that take no work, which are then not stored.
pub trait Bases<K, V> {
    fn result_for(&self, key: &K) -> Option<V>;
}

#[derive(Clone, Copy)]
pub struct NoBases;

impl<K, V> Bases<K, V> for NoBases {
    #[inline(always)]
    fn result_for(&self, _: &K) -> Option<V> {
        None
    }
}

impl<K, V, F: Fn(&K) -> Option<V>> Bases<K, V> for F {
    #[inline(always)]
    fn result_for(&self, key: &K) -> Option<V> {
        self(key)
    }
}

impl<'a, T: Table, B: Bases<T::Key, T::Value>> Recur<'a, T, B> {
    /// A hit is inlined where the body calls; only a miss is a real call.
    #[inline(always)]
    pub fn call(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        match self.find(&key) {
            Ok(value) => value,
            Err(hint) => self.on_miss.miss(hint, caller, key),
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(&self, key: &T::Key) -> Result<T::Value, usize> {
        let hint = match T::find_in_array(self.view, key) {
            Err(hint) => hint,
            found => return found,
        };
        if (hint == OUTSIDE || !T::STORES_BASES)
            && let Some(value) = self.bases.result_for(key)
        {
            return Ok(value);
        }
        self.view.table.find_hashed(hint, key)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_bases<F: Fn(&T::Key) -> Option<T::Value>>(self, bases: F) -> Recur<'a, T, F> {
        Recur { view: self.view, on_miss: self.on_miss, bases }
    }
}

impl<'a, T: Table> Recur<'a, T> {
    #[inline(always)]
    pub(crate) fn new(view: &'a View<'a, T>, on_miss: &'a dyn Miss<T::Key, T::Value>) -> Self {
        Recur { view, on_miss, bases: NoBases }
    }
}

impl<T: Table, B: Copy> Clone for Recur<'_, T, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Table, B: Copy> Copy for Recur<'_, T, B> {}

/// A key for the test of a base case, unless its copy would cost more than that saves.
#[inline(always)]
pub fn cheap_copy<K: Clone>(key: &K) -> Option<K> {
    (!needs_drop::<K>()).then(|| key.clone())
}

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
        let value = T::compute_in(
            &self.view,
            hint,
            caller,
            key,
            #[inline(always)]
            move |caller, key| {
                (self.body)(Recur { view: &self.view, on_miss: self, bases: NoBases }, caller, key)
            },
        );
        self.aide.after_miss();
        value
    }
}

/// Apart, so that its closure takes no room in the frame of every miss.
#[cold]
#[inline(never)]
pub(crate) fn miss_on_next_segment<T: Table>(
    table: &T,
    on_miss: &dyn Miss<T::Key, T::Value>,
    hint: usize,
    caller: Caller<'_>,
    key: T::Key,
) -> T::Value {
    grow(table.site(), caller, || on_miss.miss(hint, caller, key))
}

/// A body, for code that is not compiled again for each.
pub trait TopDown<T: Table> {
    /// Gives `work` the body, tied to `table`.
    fn tied_to(
        &self,
        table: &T,
        aide: AnyAide<'_, T::Key, T::Value>,
        work: TopDownWork<'_, T::Key, T::Value>,
    );
}

pub(crate) type TopDownWork<'a, K, V> = &'a mut dyn FnMut(&dyn Miss<K, V>);

impl<T: Table> dyn TopDown<T> + '_ {
    /// An outermost call.
    pub(crate) fn solve(
        &self,
        table: &T,
        aide: AnyAide<'_, T::Key, T::Value>,
        key: T::Key,
    ) -> T::Value {
        table.find(&key).unwrap_or_else(|hint| {
            let (mut key, mut value) = (Some(key), None);
            table.on_own_stack(|| {
                self.tied_to(table, aide, &mut |tied| {
                    value = key.take().map(|key| tied.miss(hint, None, key));
                });
            });
            value.expect("a result")
        })
    }
}

/// A closure as a [`TopDown`].
pub struct Tied<F>(pub(crate) F);

impl<T: Table, F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value> TopDown<T> for Tied<F> {
    fn tied_to(
        &self,
        table: &T,
        aide: AnyAide<'_, T::Key, T::Value>,
        work: TopDownWork<'_, T::Key, T::Value>,
    ) {
        // A reference to a closure is called through a function that is not inlined.
        work(&TiedBody::new(
            table,
            #[inline(always)]
            |recur: Recur<'_, _>, caller: Caller<'_>, key| self.0(recur, caller, key),
            aide,
        ));
    }
}

/// Returns its argument. A closure can carry `#[inline(always)]` as an argument, but not in a `let`.
#[inline(always)]
pub fn inlined<F>(closure: F) -> F {
    closure
}
