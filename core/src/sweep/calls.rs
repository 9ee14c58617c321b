//! One run of a swept body, and how its calls are answered.
//!
//! The body of a poisoned cell returns from the call's place, with a placeholder that nobody reads. A call
//! inside a closure cannot do that, and unwinds.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::resume_unwind;

use super::budget::Budget;
use super::clues::{Clues, Witness};
use super::frontier::Frontier;
use super::machine::anchor::Anchor;
use super::machine::instructions::Level;
use super::policy::Policy;
use crate::facts::rarely;
use crate::frames::Caller;
use crate::markers::sampler::{Rigour, Sampler};
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::TopDown;

/// The finished cells that a schedule holds while it computes one more.
///
/// Each schedule has its own. One that served them all would hold comparisons that the optimiser cannot remove.
pub trait Reader<K, V> {
    /// Whether its results may have been gathered from an array for each field.
    const MAY_BE_SPLIT: bool = false;

    /// What `pick` takes of the result for `key`, which may be any key at all; `None` if it is not held.
    fn held<T>(&self, key: &K, pick: impl Fn(&V) -> T) -> Option<T>;
}

/// The reader of a key that is run on demand.
pub struct NoCells;

impl<K, V> Reader<K, V> for NoCells {
    #[inline(always)]
    fn held<T>(&self, _: &K, _: impl Fn(&V) -> T) -> Option<T> {
        None
    }
}

/// The user's body, for code that is not compiled again for each.
pub trait Body<S: Shape, V: Clone> {
    fn top_down(&self) -> &dyn TopDown<ArrayTable<S, V>>;
    fn on_demand(&self, calls: &Calls<'_, S, V, NoCells>, key: S::Key) -> V;
}

/// What one thread of a sweep remembers from cell to cell, beside results.
pub(super) struct State<K> {
    pub(super) budget: Budget,
    pub(super) policy: Policy,
    pub(super) clues: Clues<K>,
    /// These two are for `monotone!`.
    pub(super) frontier: Frontier,
    pub(super) sampler: Sampler,
}

impl<K> State<K> {
    #[inline]
    pub(super) fn new(cells: usize, budget: Budget, frontier: Frontier, rigour: Rigour) -> Self {
        let (policy, sampler) = (Policy::for_cells(cells), Sampler::with(rigour));
        State { budget, policy, clues: Clues::default(), frontier, sampler }
    }
}

/// What one thread needs to fill cells.
pub(crate) struct Worker<'a, S: Shape, V> {
    /// It numbers the cells, and may be the table's own shape reversed or cut short.
    pub(super) shape: &'a S,
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) body: &'a dyn Body<S, V>,
    pub(super) state: &'a State<S::Key>,
    /// `None` until the first cell has been run.
    pub(super) placeholder: Option<&'a V>,
    pub(super) level: Level,
    pub(super) anchor: Anchor,
}

/// A way to run a body.
pub(crate) struct Pass<'a, S: Shape, V> {
    pub(super) worker: &'a Worker<'a, S, V>,
    pub(super) placeholder: Option<&'a V>,
    pub(super) is_slow: bool,
    /// Whether the key is itself run on demand.
    pub(super) is_nested: bool,
    /// Set if the body only preloads its data: whether all of that is known to exist.
    preview: Option<bool>,
    /// Set in the interior of a stencil.
    anchor: Option<Anchor>,
}

impl<S: Shape, V> Clone for Pass<'_, S, V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shape, V> Copy for Pass<'_, S, V> {}

impl<'a, S: Shape, V> Worker<'a, S, V> {
    /// The first cell's result. Buffers are padded with it too, as results have no default; a reader never serves padding.
    #[inline(always)]
    pub(super) fn placeholder(&self) -> &'a V {
        self.placeholder.expect("a schedule begins after the first cell")
    }

    #[inline(always)]
    pub(super) fn slow(&'a self) -> Pass<'a, S, V> {
        let placeholder = self.placeholder;
        Pass {
            worker: self,
            placeholder,
            is_slow: true,
            is_nested: false,
            preview: None,
            anchor: None,
        }
    }

    /// The slow path, for a body that should load its letters before it branches.
    #[inline(always)]
    pub(super) fn anchored(&'a self) -> Pass<'a, S, V> {
        Pass { anchor: Some(self.anchor), ..self.slow() }
    }

    /// A loop vectorises only if `placeholder` is a local of its own function.
    #[inline(always)]
    pub(super) fn fast(&'a self, placeholder: &'a V) -> Pass<'a, S, V> {
        Pass { placeholder: Some(placeholder), is_slow: false, ..self.slow() }
    }
}

impl<S: Shape, V: Clone> Pass<'_, S, V> {
    /// The body's result, and whether that is only a placeholder.
    #[inline(always)]
    pub(super) fn run_body<R>(
        &self,
        body: &impl Fn(&Calls<'_, S, V, R>, Caller<'_>, S::Key) -> V,
        reader: R,
        key: S::Key,
    ) -> (V, bool) {
        let is_poisoned = &Cell::new(false);
        let witness = Witness::<S>(&self.worker.state.clues.left_at, S::copy(&key));
        let value = body(&Calls { reader, pass: *self, is_poisoned }, None, key);
        if !(self.is_slow && is_poisoned.get()) {
            std::mem::forget(witness);
        }
        (value, is_poisoned.get())
    }

    /// The body's result, unless its cell is poisoned.
    #[inline(always)]
    pub(super) fn result_of<R>(
        &self,
        body: &impl Fn(&Calls<'_, S, V, R>, Caller<'_>, S::Key) -> V,
        reader: R,
        key: S::Key,
    ) -> Option<V> {
        let (value, is_poisoned) = self.run_body(body, reader, key);
        if is_poisoned { None } else { Some(value) }
    }

    /// [`Pass::result_of`], with no finished cells to read.
    #[inline(always)]
    pub(super) fn result_alone(&self, key: S::Key) -> Option<V> {
        self.result_of(&|calls, _, key| self.worker.body.on_demand(calls, key), NoCells, key)
    }

    /// Has the body preload the data that its loop will need, which it does before anything else.
    /// `None` if some of that is missing.
    #[inline(always)]
    pub(super) fn preview<R>(
        &self,
        body: &impl Fn(&Calls<'_, S, V, R>, Caller<'_>, S::Key) -> V,
        reader: impl Fn() -> R,
        key: &S::Key,
    ) -> Option<()> {
        // A load is reused only if every path makes it. The second run has no path without.
        Pass { preview: Some(false), ..*self }.result_of(body, reader(), S::copy(key))?;
        Pass { preview: Some(true), ..*self }.run_body(body, reader(), S::copy(key));
        Some(())
    }
}

/// What a swept body makes its recursive calls through.
pub struct Calls<'a, S: Shape, V, R> {
    pub(super) reader: R,
    pub(super) pass: Pass<'a, S, V>,
    pub(super) is_poisoned: &'a Cell<bool>,
}

/// What a body unwinds with when its cell is poisoned.
pub(super) struct Poisoned;

#[inline(never)]
pub(super) fn leave_cell() -> ! {
    resume_unwind(Box::new(Poisoned))
}

impl<S: Shape, V: Clone, R: Reader<S::Key, V>> Calls<'_, S, V, R> {
    /// For a call that can return from the body, which it does with a `Break`'s content.
    #[inline(always)]
    pub fn read_or_leave(&self, key: S::Key) -> ControlFlow<V, V> {
        self.pick_or_leave(key, V::clone)
    }

    /// For any other call. `unwinds` is a constant, so that the fast path has no call that returns.
    #[inline(always)]
    pub fn read_or_unwind(&self, unwinds: bool, key: S::Key) -> V {
        self.pick_or_unwind(unwinds, key, V::clone)
    }

    /// [`Calls::read_or_leave`] for a part of the result.
    #[inline(always)]
    pub(super) fn pick_or_leave<T>(
        &self,
        key: S::Key,
        pick: impl Fn(&V) -> T + Copy,
    ) -> ControlFlow<T, T> {
        if let Some(value) = self.look_up(&key, pick) {
            return Continue(value);
        }
        match self.pass.placeholder {
            Some(placeholder) => Break(pick(placeholder)),
            None => Continue(pick(&self.pass.worker.insist(key))),
        }
    }

    #[inline(always)]
    pub(super) fn pick_or_unwind<T>(
        &self,
        unwinds: bool,
        key: S::Key,
        pick: impl Fn(&V) -> T + Copy,
    ) -> T {
        match self.look_up(&key, pick) {
            Some(value) => value,
            None if unwinds => leave_cell(),
            None => pick(&self.pass.worker.insist(key)),
        }
    }

    #[inline(always)]
    fn look_up<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T + Copy) -> Option<T> {
        let (mut found, Pass { worker, is_slow, is_nested, .. }) =
            (self.reader.held(key, pick), self.pass);
        if found.is_none() && is_slow {
            found = worker.on_demand(S::copy(key), is_nested).as_ref().map(pick);
        }
        if found.is_none() {
            // Noted first, in case the body catches the unwinding.
            self.is_poisoned.set(true);
        }
        found
    }

    /// For what `monotone!` gives, where the body unwraps it. An empty range poisons the cell, at no cost.
    #[inline(always)]
    pub fn some_or_leave<T>(&self, best: Option<T>) -> ControlFlow<V, Option<T>> {
        let Worker { table, state, .. } = self.pass.worker;
        if best.is_none() {
            rarely();
            state.clues.is_void.set(true);
            self.is_poisoned.set(true);
            match self.pass.placeholder {
                Some(placeholder) => return Break(placeholder.clone()),
                None if table.site().origin.unwinds => leave_cell(),
                None => {}
            }
        }
        Continue(best)
    }

    /// In a preview, runs `preloads` and leaves the body.
    #[inline(always)]
    pub fn preview(&self, preloads: impl FnOnce(bool) -> bool) -> ControlFlow<V> {
        let (Some(placeholder), Some(exists)) = (self.pass.placeholder, self.pass.preview) else {
            return Continue(());
        };
        self.is_poisoned.set(!preloads(exists));
        Break(placeholder.clone())
    }

    #[inline(always)]
    pub fn anchor(&self) -> Option<Anchor> {
        self.pass.anchor
    }
}

/// Returns from a swept body if a call has poisoned its cell.
#[doc(hidden)]
#[macro_export]
macro_rules! __or_leave {
    ($read:expr) => {
        match $read {
            ::std::ops::ControlFlow::Continue(__value) => __value,
            ::std::ops::ControlFlow::Break(__placeholder) => return __placeholder,
        }
    };
}
