//! How a swept body's calls are answered, and what becomes of an *unplanned* one, whose key the
//! schedule's reader does not hold.
//!
//! A *careful* pass makes a *detour*: it runs the body for that key on the spot. That puts a call
//! which may change any memory into the body's loops, and the optimiser then reloads every length
//! and pointer in them. So where it cannot see that the call is never made, a schedule prefers a
//! *hasty* pass, in which such a read loses the cell.
//!
//! The body of a lost cell returns from the call's place, with a *filler* that nobody reads. A call
//! inside a closure cannot do that, and unwinds.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::budget::Budget;
use crate::facts::rarely;
use crate::frames::Caller;
use crate::shape::Shape;
use crate::stack::{grow, is_low};
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{AnyAide, Miss};

/// The finished cells that a schedule holds while it computes one more.
pub trait Reader<K, V> {
    /// Whether its results may have been gathered from one plane for each field.
    const MAY_HOLD_PLANES: bool = false;

    /// What `pick` takes of the result for `key`, which may be any key at all; `None` if it is not held.
    fn held<T>(&self, key: &K, pick: impl Fn(&V) -> T) -> Option<T>;
}

/// The reader of a detour.
pub struct NoCells;

impl<K, V> Reader<K, V> for NoCells {
    #[inline(always)]
    fn held<T>(&self, _: &K, _: impl Fn(&V) -> T) -> Option<T> {
        None
    }
}

/// The user's body, for code that is not compiled again for each.
pub(crate) trait Body<S: Shape, V> {
    fn top_down(&self) -> &dyn TopDown<S, V>;
    fn on_detour(&self, calls: &Calls<'_, S, V, NoCells>, key: S::Key) -> V;
}

pub trait TopDown<S: Shape, V> {
    /// Gives `work` the top-down body, tied to `table`.
    fn tied_to(
        &self,
        table: &ArrayTable<S, V>,
        aide: AnyAide<'_, S::Key, V>,
        work: TopDownWork<'_, S::Key, V>,
    );
}

pub(crate) type TopDownWork<'a, K, V> = &'a mut dyn FnMut(&dyn Miss<K, V>);

#[allow(clippy::needless_pass_by_value)] // As every solve takes its key.
pub(super) fn top_down_on<S: Shape, V: Clone>(
    body: &dyn TopDown<S, V>,
    table: &ArrayTable<S, V>,
    aide: AnyAide<'_, S::Key, V>,
    key: S::Key,
) -> V {
    table.find(&key).unwrap_or_else(|hint| {
        let mut value = None;
        table.on_own_stack(|| {
            body.tied_to(table, aide, &mut |tied| {
                value = Some(tied.miss(hint, None, S::copy(&key)));
            });
        });
        value.expect("a result")
    })
}

/// What one thread answers unplanned reads with.
pub(crate) struct Recovery<'a, S: Shape, V> {
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) budget: &'a Budget<S::Key>,
    pub(super) body: &'a dyn Body<S, V>,
    /// Any result, once there is one.
    pub(super) filler: Option<&'a V>,
    pub(super) is_on_detour: bool,
}

/// A way to run a body.
pub(crate) struct Pass<'a, S: Shape, V> {
    pub(super) recovery: &'a Recovery<'a, S, V>,
    pub(super) filler: Option<&'a V>,
    pub(super) is_careful: bool,
    /// Set if the body only preloads its data: whether all of that is known to exist.
    preview: Option<bool>,
}

impl<S: Shape, V> Clone for Pass<'_, S, V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shape, V> Copy for Pass<'_, S, V> {}

/// What a swept body makes its recursive calls through.
pub struct Calls<'a, S: Shape, V, R> {
    pub(super) reader: R,
    pub(super) pass: Pass<'a, S, V>,
    is_lost: &'a Cell<bool>,
}

/// What a body unwinds with when its cell is lost.
pub(super) struct LostCell;

impl<S: Shape, V: Clone, R: Reader<S::Key, V>> Calls<'_, S, V, R> {
    /// For a call that can return from the body, which it does with a `Break`'s content.
    #[inline(always)]
    pub fn read_or_leave(&self, key: S::Key) -> ControlFlow<V, V> {
        self.pick_or_leave(key, V::clone)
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
        match self.pass.filler {
            Some(filler) => Break(pick(filler)),
            None => Continue(pick(&self.pass.recovery.insist(key))),
        }
    }

    /// For what `monotone!` gives, where the body unwraps it. An empty range loses the cell, at no cost.
    #[inline(always)]
    pub fn some_or_leave<T>(&self, best: Option<T>) -> ControlFlow<V, Option<T>> {
        let Recovery { table, budget, .. } = self.pass.recovery;
        if best.is_none() {
            rarely();
            budget.is_void.set(true);
            self.is_lost.set(true);
            match self.pass.filler {
                Some(filler) => return Break(filler.clone()),
                None if table.site().origin.unwinds => leave_cell(),
                None => {}
            }
        }
        Continue(best)
    }

    #[inline(always)]
    pub(super) fn has_lost_cell(&self) -> bool {
        self.is_lost.get()
    }

    /// In a preview, runs `preloads` and leaves the body.
    #[inline(always)]
    pub fn preview(&self, preloads: impl FnOnce(bool) -> bool) -> ControlFlow<V> {
        let (Some(filler), Some(exists)) = (self.pass.filler, self.pass.preview) else {
            return Continue(());
        };
        self.is_lost.set(!preloads(exists));
        Break(filler.clone())
    }

    /// For any other call. `unwinds` is a constant, so that a hasty loop has no call that returns.
    #[inline(always)]
    pub fn read_or_unwind(&self, unwinds: bool, key: S::Key) -> V {
        self.pick_or_unwind(unwinds, key, V::clone)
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
            None => pick(&self.pass.recovery.insist(key)),
        }
    }

    #[inline(always)]
    fn look_up<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T + Copy) -> Option<T> {
        let mut found = self.reader.held(key, pick);
        if found.is_none() && self.pass.is_careful {
            found = self.pass.recovery.make_detour(S::copy(key)).as_ref().map(pick);
        }
        if found.is_none() {
            // Noted first, in case the body catches the unwinding.
            self.is_lost.set(true);
        }
        found
    }
}

/// Returns from a swept body if a call lost its cell.
#[doc(hidden)]
#[macro_export]
macro_rules! __or_leave {
    ($read:expr) => {
        match $read {
            ::std::ops::ControlFlow::Continue(__value) => __value,
            ::std::ops::ControlFlow::Break(__filler) => return __filler,
        }
    };
}

#[inline(never)]
fn leave_cell() -> ! {
    resume_unwind(Box::new(LostCell))
}

impl<S: Shape, V: Clone> Pass<'_, S, V> {
    /// The body's result, and whether that is only a filler.
    #[inline(always)]
    pub(super) fn run_body<R>(
        &self,
        body: &impl Fn(&Calls<'_, S, V, R>, Caller<'_>, S::Key) -> V,
        reader: R,
        key: S::Key,
    ) -> (V, bool) {
        let is_lost = &Cell::new(false);
        let witness = Witness::<S>(self.recovery.budget, S::copy(&key));
        let value = body(&Calls { reader, pass: *self, is_lost }, None, key);
        if !(self.is_careful && is_lost.get()) {
            std::mem::forget(witness);
        }
        (value, is_lost.get())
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

    /// The body's result, unless its cell is lost.
    #[inline(always)]
    pub(super) fn result_of<R>(
        &self,
        body: &impl Fn(&Calls<'_, S, V, R>, Caller<'_>, S::Key) -> V,
        reader: R,
        key: S::Key,
    ) -> Option<V> {
        let (value, is_lost) = self.run_body(body, reader, key);
        if is_lost { None } else { Some(value) }
    }
}

/// Records, for the note, a key whose body came to no result. The outermost is dropped last.
pub(super) struct Witness<'a, S: Shape>(pub(super) &'a Budget<S::Key>, pub(super) S::Key);

impl<S: Shape> Drop for Witness<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.left_at.set(Some(S::copy(&self.1)));
    }
}

impl<'a, S: Shape, V: Clone> Recovery<'a, S, V> {
    #[inline(always)]
    pub(super) fn careful(&'a self) -> Pass<'a, S, V> {
        Pass { recovery: self, filler: self.filler, is_careful: true, preview: None }
    }

    /// A loop vectorises only if `filler` is a local of its own function.
    #[inline(always)]
    pub(super) fn hasty(&'a self, filler: &'a V) -> Pass<'a, S, V> {
        Pass { recovery: self, filler: Some(filler), is_careful: false, preview: None }
    }

    /// The result for `key`, with no finished cells to read.
    #[inline(always)]
    pub(super) fn run_alone(&'a self, key: S::Key) -> Option<V> {
        self.careful().result_of(&|calls, _, key| self.body.on_detour(calls, key), NoCells, key)
    }

    /// The first cell that has a result, with that. Only `monotone!` passes any over, and its schedules
    /// use that result for nothing but padding.
    #[inline(always)]
    pub(super) fn first_result(&'a self) -> Option<(usize, V)> {
        let shape = &self.table.shape;
        if self.table.row_reach.is_none() {
            return Some((0, self.run_alone(shape.key_at(0))?));
        }
        let result_in = |cell| {
            let mut value = None;
            self.until_lost(|| value = self.run_alone(shape.key_at(cell)));
            Some((cell, value?))
        };
        result_in(0).or_else(|| {
            let rest = self.after_voids().max(1)..shape.cells();
            rest.take_while(|_| !self.budget.unwindings.is_spent()).find_map(result_in)
        })
    }

    /// Passes over the first cells whose ranges are empty. Until there is a filler, each would cost an unwinding.
    #[cold]
    fn after_voids(&'a self) -> usize {
        let (shape, budget) = (&self.table.shape, self.budget);
        let is_void = |cell| {
            let (pass, key) = (Pass { is_careful: false, ..self.careful() }, shape.key_at(cell));
            if budget.frontier.holds::<S>(&key) {
                let body = |calls: &Calls<'_, S, V, NoCells>, _: Caller<'_>, key| {
                    self.body.on_detour(calls, key)
                };
                self.until_lost(|| drop(pass.result_of(&body, NoCells, key)));
                budget.unwindings.0.set(budget.unwindings.0.get().saturating_add(1));
            }
            budget.is_void.take()
        };
        let (mut low, mut high) = (0, usize::from(budget.is_void.take()));
        while high > 0 && high < shape.cells() && is_void(high) {
            (low, high) = (high, shape.cells().min(high.saturating_mul(2)));
        }
        while low + 1 < high {
            let middle = low + (high - low) / 2;
            *if is_void(middle) { &mut low } else { &mut high } = middle;
        }
        high
    }

    /// Runs `work` until it ends or a lost cell unwinds it.
    #[inline(always)]
    pub(super) fn until_lost(&self, work: impl FnOnce()) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(work)) {
            if !payload.is::<LostCell>() {
                resume_unwind(payload);
            }
            self.budget.is_touched.set(true);
            self.budget.unwindings.take_one();
        }
    }

    /// Whether a schedule that has lost a cell may go on without it.
    pub(super) fn may_go_on(&self) -> bool {
        self.record_loss();
        self.budget.fuel.0.set(0);
        !self.budget.unwindings.is_spent()
    }

    pub(super) fn record_loss(&self) {
        let Budget { first_loss, left_at, missed, .. } = self.budget;
        let read = missed.take();
        first_loss.set(first_loss.take().or(left_at.take().zip(read.as_ref().map(S::copy))));
        missed.set(read);
    }

    #[cold]
    #[inline(never)]
    fn make_detour(&self, key: S::Key) -> Option<V> {
        let Recovery { table, budget, is_on_detour, .. } = *self;
        if !budget.is_limited {
            return Some(top_down_on(self.body.top_down(), table, None, key));
        }
        budget.has_crossed.set(budget.has_crossed.get() || !budget.frontier.holds::<S>(&key));
        let reads = budget.reads.get() + 1;
        budget.reads.set(reads);
        if let Some(value) = budget.is_touched.get().then(|| table.stored(&key)).flatten() {
            return Some(value);
        }
        if is_on_detour && is_low() {
            return grow(table.site(), None, || self.make_detour(key));
        }
        let is_refused = table.is_strict && table.written_shape().locate(&key).is_none();
        budget.missed.set(Some(S::copy(&key)));
        if is_refused || is_on_detour && !budget.fuel.take_one() {
            return None;
        }
        let deeper = Recovery { is_on_detour: true, ..*self };
        let attempt = Missed::<S>(budget, S::copy(&key));
        let value = deeper.run_alone(S::copy(&key))?;
        std::mem::forget(attempt);
        // A quick base case is cheaper to run again than to store, unless it is read over and over.
        let is_base = budget.reads.get() == reads;
        budget.fuel.0.set(budget.fuel.0.get() + usize::from(is_base && is_on_detour));
        let is_kept = is_base && table.keeps_bases;
        if is_kept || !is_base || reads / 4 > table.shape.cells() {
            if is_kept || budget.stores.take_one() {
                budget.is_touched.set(true);
                table.store(key, &value);
            } else {
                budget.fuel.0.set(0);
            }
        }
        Some(value)
    }

    /// For a body that cannot be left by returning. Where it cannot unwind either, it needs the
    /// true result, whatever that costs.
    #[cold]
    #[inline(never)]
    fn insist(&self, key: S::Key) -> V {
        if self.table.site().origin.unwinds {
            leave_cell();
        }
        let value = top_down_on(self.body.top_down(), self.table, None, key);
        if self.table.spilled() > self.budget.stores.0.get() {
            self.budget.unwindings.0.set(0);
        }
        value
    }
}

/// Records a key whose detour came to no result. The outermost is dropped last.
struct Missed<'a, S: Shape>(&'a Budget<S::Key>, S::Key);

impl<S: Shape> Drop for Missed<'_, S> {
    fn drop(&mut self) {
        self.0.missed.set(Some(S::copy(&self.1)));
    }
}
