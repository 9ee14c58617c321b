//! Tables: storage that computes what it lacks.

pub(crate) mod array;
pub(crate) mod hash;
pub(crate) mod recur;
mod reentry;

use crate::frames::{Caller, Describe};
use crate::site::Site;
use crate::stack::{enter, grow, is_low};
use crate::stats::Stats;
use crate::store::cells::DoneCells;

/// A table numbers its states; such a number is a *cell*, in a hash table too.
pub trait Table: Sized {
    type Key;
    type Value: Clone;
    /// What maps keys to the cells of an array.
    type Layout;

    fn site(&self) -> &Site<Self::Key>;

    /// The stored result, or else a hint that saves [`Table::compute`] from searching again.
    fn find(&self, key: &Self::Key) -> Result<Self::Value, usize>;

    fn view(&self) -> View<'_, Self>;
    /// [`Table::find`]
    fn find_in(view: &View<'_, Self>, key: &Self::Key) -> Result<Self::Value, usize>;

    /// Runs `body` for a key that [`Table::find`] missed, and stores the result.
    fn compute(
        &self,
        hint: usize,
        caller: Caller<'_>,
        key: Self::Key,
        body: impl FnOnce(Caller<'_>, Self::Key) -> Self::Value,
    ) -> Self::Value;

    fn key_of(&self, cell: usize) -> Self::Key;
    fn copy_key(key: &Self::Key) -> Self::Key;
    fn cell_of(&self, key: &Self::Key) -> Option<usize>;
    fn done_cells(&self) -> Vec<usize>;
    fn usage(&self) -> Stats;
    /// Whether it is in the middle of cloning, hashing or comparing, which may run any code.
    fn is_busy(&self) -> bool;
    /// Fails if the ranges have more cells than can be had.
    fn check_size(&self) {}

    /// How many keys in the ranges have no cell, as the recursion is not expected to reach them.
    fn left_out(&self) -> usize {
        0
    }

    fn each_left_out(&self, _each: &dyn Fn(Self::Key)) {}

    fn array_holds(&self, _cell: usize) -> bool {
        false
    }

    /// Runs an outermost call on a stack that can grow.
    #[inline(always)]
    fn on_own_stack<R>(&self, work: impl FnOnce() -> R) -> R {
        enter::<Self::Value, _, _>(self.site(), work)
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
            let compute = || self.compute(hint, caller, key, body);
            match caller {
                None => self.on_own_stack(compute),
                Some(_) if is_low() => grow(self.site(), caller, compute),
                Some(_) => compute(),
            }
        })
    }
}

/// A table, with copies of the fields that a lookup needs. A table's own might change in any call, so
/// a loop of hits would load them again and again.
pub struct View<'a, T: Table> {
    table: &'a T,
    layout: T::Layout,
    cells: DoneCells<'a, T::Value>,
}

impl<T: Table> Describe for T {
    fn function(&self) -> &'static str {
        self.site().origin.name
    }

    fn describe(&self, cell: usize) -> String {
        (self.site().show)(&self.key_of(cell))
    }

    fn is_in_array(&self, cell: usize) -> bool {
        self.array_holds(cell)
    }
}
