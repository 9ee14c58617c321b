//! Tables: storage that computes what it lacks.

pub(crate) mod array;
pub(crate) mod claims;
pub(crate) mod hash;
pub(crate) mod learned;
pub(crate) mod ledger;
pub(crate) mod recur;
mod reentry;
pub(crate) mod unranged;

use std::mem::needs_drop;

use self::ledger::Ledger;
use crate::error::is_awaited;
use crate::frames::Caller;
use crate::key::mixer::Mixer;
use crate::site::Site;
use crate::stack::{enter, grow, is_low};
use crate::stats::Stats;
use crate::store::covered::Covered;

/// The hint for a key that has no cell in an array.
const OUTSIDE: usize = usize::MAX;

/// The bytes of a result whose copies take no stack to speak of.
const SMALL_RESULT: usize = 64;

/// A table numbers keys for its handle; such a number is a *cell*. A key outside any ranges, a *stray*, gets one when it is asked for.
pub trait Table: Sized {
    type Key;
    type Value: Clone;
    /// What maps keys to the cells of an array that stays where it is.
    type Layout;

    /// Whether a quick base case is stored if it has a cell. That costs little, and later calls are hits.
    const STORES_BASES: bool = false;

    fn site(&self) -> &Site<Self::Key>;
    fn view(&self) -> View<'_, Self>;

    /// The two steps of [`Table::find`].
    fn find_in_array(view: &View<'_, Self>, key: &Self::Key) -> Result<Self::Value, usize>;
    fn find_hashed(&self, hint: usize, key: &Self::Key) -> Result<Self::Value, usize>;

    /// The stored result if that is quick to find, or else a hint that saves [`Table::compute`] some work.
    #[inline(always)]
    fn find(&self, key: &Self::Key) -> Result<Self::Value, usize> {
        match Self::find_in_array(&self.view(), key) {
            Err(hint) => self.find_hashed(hint, key),
            found => found,
        }
    }

    /// For a key that [`Table::find`] missed: runs `body` and stores the result, unless it is there after all.
    fn compute_in(
        view: &View<'_, Self>,
        hint: usize,
        caller: Caller<'_>,
        key: Self::Key,
        body: impl FnOnce(Caller<'_>, Self::Key) -> Self::Value,
    ) -> Self::Value;

    /// [`Table::compute_in`]
    #[inline(always)]
    fn compute(
        &self,
        hint: usize,
        caller: Caller<'_>,
        key: Self::Key,
        body: impl FnOnce(Caller<'_>, Self::Key) -> Self::Value,
    ) -> Self::Value {
        Self::compute_in(&self.view(), hint, caller, key, body)
    }

    fn key_of(&self, cell: usize) -> Self::Key;
    fn copy_key(key: &Self::Key) -> Self::Key;
    fn mix_key(key: &Self::Key, state: &mut Mixer);
    fn cell_of(&self, key: &Self::Key) -> usize;

    /// [`Table::cell_of`] and the result, if both are quick to find.
    #[inline(always)]
    fn find_with_cell(&self, _key: &Self::Key) -> Option<(usize, Self::Value)> {
        None
    }

    /// The cells in the ranges that have a result.
    fn done_cells(&self) -> Vec<usize> {
        Vec::new()
    }

    fn done_strays(&self) -> Vec<Self::Key>;
    fn usage(&self) -> Stats;
    /// `None` unless it has met a cycle, or numbered a stray.
    fn kept_ledger(&self) -> Option<&Ledger>;
    /// Whether it is in the middle of cloning, hashing or comparing, which may run any code.
    fn is_busy(&self) -> bool;
    /// Fails if the ranges have more cells than can be had.
    fn check_size(&self) {}

    /// How many keys in the ranges have no cell, as the recursion is not expected to reach them.
    fn left_out(&self) -> usize {
        0
    }

    fn each_left_out(&self, _each: &dyn Fn(Self::Key)) {}

    fn show_cell(&self, cell: usize) -> String {
        (self.site().show)(&self.key_of(cell))
    }

    /// Runs an outermost call on a stack that can grow.
    #[inline(always)]
    fn on_own_stack<R>(&self, work: impl FnOnce() -> R) -> R {
        enter::<Self::Value, _, _>(self.site(), work)
    }

    /// [`Table::on_own_stack`] for `work` that runs the body, but does not recurse. A shallow body then has the stack that it
    /// would without the attribute, unless the solve is one of many inside each other.
    #[inline(always)]
    fn with_room_for_body<R>(&self, work: impl FnOnce() -> R) -> R {
        let is_small =
            const { !needs_drop::<Self::Value>() && size_of::<Self::Value>() <= SMALL_RESULT };
        if is_small && self.site().is_shallow && !is_awaited() {
            work()
        } else {
            self.on_own_stack(work)
        }
    }

    /// Gives `bases` the types of its key and its result.
    #[inline(always)]
    fn base_case(
        &self,
        key: &Self::Key,
        bases: impl FnOnce(&Self::Key) -> Option<Self::Value>,
    ) -> Option<Self::Value> {
        bases(key)
    }

    /// A call whose body the call site supplies, as in a group.
    #[inline]
    fn call_with(
        &self,
        caller: Caller<'_>,
        key: Self::Key,
        body: impl FnOnce(Caller<'_>, Self::Key) -> Self::Value,
    ) -> Self::Value {
        self.find(&key).unwrap_or_else(|hint| {
            self.with_stack(caller, || self.compute(hint, caller, key, body))
        })
    }

    /// Runs a call, outermost or not, with stack to spare.
    #[inline(always)]
    fn with_stack<R>(&self, caller: Caller<'_>, work: impl FnOnce() -> R) -> R {
        match caller {
            None => self.on_own_stack(work),
            Some(_) if is_low() => grow(self.site(), caller, work),
            Some(_) => work(),
        }
    }
}

/// A table, with copies of the fields that a lookup needs. A table's own might change in any call, so
/// a loop of hits would load them again and again.
pub struct View<'a, T: Table> {
    table: &'a T,
    array: Covered<'a, T::Layout, T::Value>,
}

impl<'a, T: Table<Layout = ()>> View<'a, T> {
    #[inline(always)]
    fn of(table: &'a T) -> Self {
        View { table, array: Covered::nothing() }
    }
}
