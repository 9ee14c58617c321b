//! One cell of coupled tables: its lanes are computed in turn, or sooner if another lane reads them.
//!
//! A recursion would keep the cell's loop scalar. So an expansion has a copy of the body for each of
//! the first few levels of lanes that wait for each other, and only the last copy calls itself.

use std::cell::Cell;
use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use crate::key::identity::Identity;
use crate::limits::MOST_OFFSETS;
use crate::markers::checks::Scrutiny;
use crate::markers::monotone::Guide;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, Reader};
use crate::sweep::machine::unrolled::unrolled;
use crate::sweep::schedules::guided::GuidesChains;
use crate::sweep::schedules::stencil::split::splitting_pays;

/// A cell that is being computed. `L` is the shape of its lanes.
pub struct Lanes<'a, S: Shape, L, V, R, const N: usize> {
    calls: &'a Calls<'a, S, [V; N], R>,
    key: S::Key,
    shape: L,
    values: [Cell<Option<V>>; N],
    /// A bit for each lane whose body has begun.
    begun: Cell<u64>,
}

/// What a lane's body makes its recursive calls through.
pub struct LaneCalls<'a, C, Z> {
    cell: &'a C,
    /// Runs the other lanes.
    sibling: &'a Z,
}

type LaneKey<S, L> = (<S as Identity>::Key, <L as Identity>::Key);

/// A way to run a lane of the cell `C`.
pub trait RunsLanes<C> {
    fn run_lane(&self, cell: &C, lane: usize);
}

/// For lanes that are taken in an order in which none waits for another.
impl<C> RunsLanes<C> for () {
    #[inline(always)]
    fn run_lane(&self, _: &C, _: usize) {}
}

/// A copy of the body, and what runs the lanes that it waits for.
pub struct Around<Z, F>(Z, F);

/// A copy of the body that runs itself for those.
pub struct Innermost<F>(F);

#[allow(clippy::type_complexity)]
pub struct OnDemand<'a, C, K, V>(
    &'a dyn for<'b> Fn(&LaneCalls<'b, C, OnDemand<'b, C, K, V>>, K) -> V,
);

impl<'a, S: Shape, L: Shape, V: Clone, R, const N: usize> Lanes<'a, S, L, V, R, N> {
    #[allow(clippy::declare_interior_mutable_const)]
    const VACANT: Cell<Option<V>> = Cell::new(None);

    #[inline(always)]
    pub fn of_cell(calls: &'a Calls<'a, S, [V; N], R>, key: S::Key, shape: L) -> Self {
        Lanes { calls, key, shape, values: [Self::VACANT; N], begun: Cell::new(0) }
    }

    #[inline(always)]
    pub fn around<Z, F>(&self, sibling: Z, body: F) -> Around<Z, F>
    where
        F: Fn(&LaneCalls<'_, Self, Z>, LaneKey<S, L>) -> V,
    {
        Around(sibling, body)
    }

    #[inline(always)]
    pub fn innermost<F>(&self, body: F) -> Innermost<F>
    where
        F: for<'b> Fn(
            &LaneCalls<'b, Self, OnDemand<'b, Self, LaneKey<S, L>, V>>,
            LaneKey<S, L>,
        ) -> V,
    {
        Innermost(body)
    }

    /// The results of all the lanes. `order` says which to take at each turn. Each gets a copy of
    /// the body, unless they are more than `MOST`.
    #[inline(always)]
    pub fn all_lanes<const MOST: usize>(
        &self,
        order: impl Fn(usize) -> usize,
        body: &impl RunsLanes<Self>,
    ) -> [V; N] {
        each_lane::<N, MOST>(
            #[inline(always)]
            |turn| self.settle_lane(order(turn), body),
        );
        std::array::from_fn(
            #[inline(always)]
            |lane| self.values[lane].take().expect("every lane has run"),
        )
    }

    /// A debug build would keep every copy: megabytes of code for one loop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settle_lane(&self, lane: usize, body: &impl RunsLanes<Self>) {
        if self.begun.get() >> lane & 1 == 0 {
            body.run_lane(self, lane);
        }
    }

    #[inline(always)]
    fn run_with<'b, Z>(
        &'b self,
        lane: usize,
        sibling: &'b Z,
        body: &(impl Fn(&LaneCalls<'b, Self, Z>, LaneKey<S, L>) -> V + ?Sized),
    ) {
        self.begun.set(self.begun.get() | 1 << lane);
        let value =
            body(&LaneCalls { cell: self, sibling }, (S::copy(&self.key), self.shape.key_at(lane)));
        self.values[lane].set(Some(value));
    }

    #[inline(always)]
    fn trade_with(&self, other: &Self) {
        self.begun.set(other.begun.replace(self.begun.get()));
        each_lane::<N, MOST_OFFSETS>(
            #[inline(always)]
            |lane| self.values[lane].set(other.values[lane].replace(self.values[lane].take())),
        );
    }
}

/// A copy of the whole cell would be loaded in pieces that do not vectorise.
#[inline(always)]
fn lane_of<K, V: Clone, R: Reader<K, [V; N]>, const N: usize>(
    lane: usize,
) -> impl Fn(&[V; N]) -> V + Copy {
    #[inline(always)]
    move |cell| {
        if const { R::MAY_BE_SPLIT && splitting_pays::<[V; N], N>() } {
            return select_lane(cell, lane);
        }
        cell[lane].clone()
    }
}

/// A cell that was split is in registers, and an index that the data picks would send it to memory.
#[inline(always)]
fn select_lane<V: Clone, const N: usize>(cell: &[V; N], lane: usize) -> V {
    assert!(lane < N);
    let mut value = cell[0].clone();
    unrolled::<N>(
        #[inline(always)]
        |each| value = select_unpredictable(each == lane, cell[each].clone(), value.clone()),
    );
    value
}

/// A branch on a named constant is pruned before anything is inlined into it.
struct LaneLimit<const N: usize, const MOST: usize>;

impl<const N: usize, const MOST: usize> LaneLimit<N, MOST> {
    const IS_KEPT: bool = N <= MOST && N <= MOST_OFFSETS;
}

#[inline(always)]
fn each_lane<const N: usize, const MOST: usize>(mut each: impl FnMut(usize)) {
    if LaneLimit::<N, MOST>::IS_KEPT {
        return unrolled::<N>(each);
    }
    for lane in 0..N {
        each(lane);
    }
}

impl<'a, S: Shape, L: Shape, V: Clone, R, Z, F, const N: usize> RunsLanes<Lanes<'a, S, L, V, R, N>>
    for Around<Z, F>
where
    F: Fn(&LaneCalls<'_, Lanes<'a, S, L, V, R, N>, Z>, LaneKey<S, L>) -> V,
{
    #[inline(always)]
    fn run_lane(&self, cell: &Lanes<'a, S, L, V, R, N>, lane: usize) {
        cell.run_with(lane, &self.0, &self.1);
    }
}

impl<'a, S: Shape, L: Shape, V: Clone, R, F: Copy, const N: usize>
    RunsLanes<Lanes<'a, S, L, V, R, N>> for Innermost<F>
where
    F: for<'b> Fn(
        &LaneCalls<
            'b,
            Lanes<'a, S, L, V, R, N>,
            OnDemand<'b, Lanes<'a, S, L, V, R, N>, LaneKey<S, L>, V>,
        >,
        LaneKey<S, L>,
    ) -> V,
{
    #[inline(always)]
    fn run_lane(&self, cell: &Lanes<'a, S, L, V, R, N>, lane: usize) {
        let copy = self.0;
        cell.run_with(lane, &OnDemand(&copy), &self.0);
    }
}

impl<'a, S: Shape, L: Shape, V: Clone, R, const N: usize> RunsLanes<Lanes<'a, S, L, V, R, N>>
    for OnDemand<'_, Lanes<'a, S, L, V, R, N>, LaneKey<S, L>, V>
{
    /// The call gets only copies. What it could reach would stay in memory, even where it is never made.
    #[inline(always)]
    fn run_lane(&self, cell: &Lanes<'a, S, L, V, R, N>, lane: usize) {
        let twin = &Lanes::of_cell(cell.calls, S::copy(&cell.key), cell.shape.clone());
        cell.trade_with(twin);
        apart(|| twin.run_with(lane, &OnDemand(self.0), self.0));
        cell.trade_with(twin);
    }
}

/// The optimiser sees through the `dyn`, and would spend minutes on inlining a body into itself.
#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

impl<'a, S: Shape, L: Shape, V: Clone, R: Reader<S::Key, [V; N]>, Z, const N: usize>
    LaneCalls<'_, Lanes<'a, S, L, V, R, N>, Z>
where
    Z: RunsLanes<Lanes<'a, S, L, V, R, N>>,
{
    /// [`Calls::read_or_leave`]
    #[inline(always)]
    pub fn read_or_leave(&self, (key, lane): LaneKey<S, L>) -> ControlFlow<V, V> {
        self.cell.calls.pick_or_leave(key, lane_of::<_, V, R, N>(self.number_of(&lane)))
    }

    /// [`Calls::read_or_unwind`]
    #[inline(always)]
    pub fn read_or_unwind(&self, unwinds: bool, (key, lane): LaneKey<S, L>) -> V {
        self.cell.calls.pick_or_unwind(unwinds, key, lane_of::<_, V, R, N>(self.number_of(&lane)))
    }

    /// [`Calls::some_or_leave`]
    #[inline(always)]
    pub fn some_or_leave<T>(&self, best: Option<T>) -> ControlFlow<V, Option<T>> {
        match self.cell.calls.some_or_leave(best) {
            ControlFlow::Continue(best) => ControlFlow::Continue(best),
            ControlFlow::Break(placeholder) => ControlFlow::Break(placeholder[0].clone()),
        }
    }

    /// For a call that may stay in its cell. `None` if it does not, and after a cycle or poison,
    /// which makes it an unplanned read like any other.
    #[inline(always)]
    pub fn in_own_cell(&self, (key, lane): &LaneKey<S, L>) -> Option<V> {
        let (cell, lane) = (self.cell, self.number_of(lane));
        S::same(key, &cell.key).then_some(())?;
        cell.settle_lane(lane, self.sibling);
        let value = cell.values[lane].take();
        cell.values[lane].set(value.clone());
        value.filter(|_| !cell.calls.is_poisoned.get())
    }

    #[inline(always)]
    fn number_of(&self, lane: &L::Key) -> usize {
        self.cell.shape.locate(lane).unwrap_or(N)
    }
}

impl<'a, S: Shape, L, V, R, Z, const N: usize> GuidesChains
    for LaneCalls<'_, Lanes<'a, S, L, V, R, N>, Z>
where
    Calls<'a, S, [V; N], R>: GuidesChains<Result = [V; N]>,
{
    type Result = V;

    #[inline(always)]
    fn guide_for(&self, marker: usize) -> (&Guide, &V) {
        let (guide, placeholder) = self.cell.calls.guide_for(marker);
        (guide, &placeholder[0])
    }

    #[inline(always)]
    fn scrutiny_for(&self, marker: usize) -> Scrutiny<'_> {
        self.cell.calls.scrutiny_for(marker)
    }
}
