//! One cell of coupled tables: its lanes are computed in turn, or sooner if another lane reads them.

use std::cell::{Cell, OnceCell};
use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::key::finite::Finite;
use crate::limits::MOST_OFFSETS;
use crate::shape::Shape;
use crate::sweep::machine::unrolled::unrolled;
use crate::sweep::recovery::{Calls, Reader};
use crate::table::recur::inlined;

/// What a lane's body makes its recursive calls through. `L` is the shape of the lanes.
pub struct Lanes<'a, S: Shape, L, V, R, const N: usize> {
    calls: &'a Calls<'a, S, [V; N], R>,
    lanes: &'a L,
    key: &'a S::Key,
    slots: &'a Slots<V, N>,
    /// Runs another lane of this cell. `None` if no call is expected to stay in it.
    sibling: Option<&'a dyn Fn(usize) -> V>,
}

struct Slots<V, const N: usize> {
    values: [OnceCell<V>; N],
    /// A bit for each lane whose body has begun.
    begun: Cell<u64>,
}

impl<V, const N: usize> Slots<V, N> {
    #[allow(clippy::declare_interior_mutable_const)]
    const VACANT: OnceCell<V> = OnceCell::new();

    /// Runs `body` for `lane`, unless that has begun.
    #[inline(always)]
    fn settle(&self, lane: usize, body: impl FnOnce(usize) -> V) {
        if self.begun.get() >> lane & 1 == 0 {
            self.begun.set(self.begun.get() | 1 << lane);
            let _ = self.values[lane].set(body(lane));
        }
    }
}

impl<S: Shape, L: Shape, V: Clone, R: Reader<S::Key, [V; N]>, const N: usize>
    Lanes<'_, S, L, V, R, N>
{
    /// [`Calls::read_or_leave`]
    #[inline(always)]
    pub fn read_or_leave(&self, (key, lane): (S::Key, L::Key)) -> ControlFlow<V, V> {
        let lane = self.lanes.locate(&lane).unwrap_or(N);
        if let Some(value) = self.in_own_cell(&key, lane) {
            return Continue(value);
        }
        match self.calls.read_or_leave(key) {
            Continue(cell) => Continue(cell[lane].clone()),
            Break(filler) => Break(filler[lane].clone()),
        }
    }

    /// [`Calls::read_or_unwind`]
    #[inline(always)]
    pub fn read_or_unwind(&self, unwinds: bool, (key, lane): (S::Key, L::Key)) -> V {
        let lane = self.lanes.locate(&lane).unwrap_or(N);
        match self.in_own_cell(&key, lane) {
            Some(value) => value,
            None => self.calls.read_or_unwind(unwinds, key)[lane].clone(),
        }
    }

    /// `None` also after a cycle or a loss, which makes it an unplanned read like any other.
    #[inline(always)]
    fn in_own_cell(&self, key: &S::Key, lane: usize) -> Option<V> {
        let sibling = self.sibling.filter(|_| S::same(key, self.key))?;
        self.slots.settle(lane, sibling);
        self.slots.values[lane].get().filter(|_| !self.calls.has_lost_cell()).cloned()
    }
}

/// The results of all the lanes of `key`. With `stays`, a call may read the caller's own cell.
#[allow(clippy::needless_pass_by_value)]
#[inline(always)]
pub fn each_lane<S: Shape, L: Shape, V: Clone, R, const N: usize>(
    calls: &Calls<'_, S, [V; N], R>,
    (key, lanes, stays): (S::Key, L, bool),
    body: impl Fn(&Lanes<'_, S, L, V, R, N>, (S::Key, L::Key)) -> V,
) -> [V; N] {
    let slots = Slots { values: [Slots::<V, N>::VACANT; N], begun: Cell::new(0) };
    let run = inlined(
        #[inline(always)]
        |lane, sibling: Option<&dyn Fn(usize) -> V>| {
            let reads = &Lanes { calls, lanes: &lanes, key: &key, slots: &slots, sibling };
            body(reads, (S::copy(&key), lanes.key_at(lane)))
        },
    );
    // A recursion would keep the loop scalar, so the first lanes on demand each have a copy in line.
    let deeper = |lane| on_demand(&run, lane);
    let second = inlined(
        #[inline(always)]
        |lane| run(lane, Some(&deeper)),
    );
    let first = inlined(
        #[inline(always)]
        |lane| run(lane, Some(&second)),
    );
    let settle = inlined(
        #[inline(always)]
        |lane| {
            slots.settle(
                lane,
                #[inline(always)]
                |lane| run(lane, if stays { Some(&first) } else { None }),
            );
        },
    );
    if N <= MOST_OFFSETS {
        unrolled::<N>(settle);
    } else {
        (0..N).for_each(settle);
    }
    slots.values.map(
        #[inline(always)]
        |slot| slot.into_inner().expect("every lane has run"),
    )
}

#[inline(never)]
fn on_demand<V>(run: &impl Fn(usize, Option<&dyn Fn(usize) -> V>) -> V, lane: usize) -> V {
    run(lane, Some(&|lane| on_demand(run, lane)))
}

/// `Counted::<T>::VALUES` is how many values `T` has. A key that is not `Finite` has its own error,
/// and gets [`Uncounted`]'s.
pub struct Counted<T>(PhantomData<T>);

impl<T: Finite> Counted<T> {
    pub const VALUES: usize = T::__COUNT;
}

pub trait Uncounted {
    const VALUES: usize = usize::MAX;
}

impl<T> Uncounted for Counted<T> {}

/// How many lanes a cell gets for keys with this many values; none if they are too many.
pub const fn lanes_for(values: usize) -> usize {
    if values <= 8 { values } else { 0 }
}

/// `Suit::<V, N>::WELL` is whether lanes beat an axis of the table, where no call stays in its cell.
pub struct Suit<V, const N: usize>(PhantomData<V>);

impl<V, const N: usize> Suit<V, N> {
    /// Each read clones all the lanes of a cell.
    pub const WELL: bool = N > 0 && !std::mem::needs_drop::<V>();
}
