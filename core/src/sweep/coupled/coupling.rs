//! Between a function's states and the lanes of cells.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use crate::frames::Caller;
use crate::query::{Survey, Visitor};
use crate::shape::Shape;
use crate::site::Site;
use crate::sweep::fallback::Source;
use crate::sweep::stint::Outcome;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{AnyAide, Recur, Tied, TopDown, TopDownWork};

/// How a state's key `K` is made of a cell's key `C` and a lane.
pub trait Couples<K, C> {
    fn cell_and_lane(&self, key: K) -> (C, usize);
    fn state_at(&self, cell: C, lane: usize) -> K;
}

/// The shape of the lanes, and two functions that regroup a key.
pub struct Coupling<L, Split, Join>(L, Split, Join);

#[inline(always)]
pub fn coupling<K, C, L: Shape, Split, Join>(
    lanes: L,
    split: Split,
    join: Join,
) -> Coupling<L, Split, Join>
where
    Split: Fn(K) -> (C, L::Key),
    Join: Fn((C, L::Key)) -> K,
{
    Coupling(lanes, split, join)
}

impl<K, C, L: Shape, Split, Join> Couples<K, C> for Coupling<L, Split, Join>
where
    Split: Fn(K) -> (C, L::Key),
    Join: Fn((C, L::Key)) -> K,
{
    #[inline]
    fn cell_and_lane(&self, key: K) -> (C, usize) {
        let (cell, lane) = self.1(key);
        (cell, self.0.locate(&lane).expect("every lane is in its shape"))
    }

    #[inline]
    fn state_at(&self, cell: C, lane: usize) -> K {
        self.2((cell, self.0.key_at(lane)))
    }
}

/// Solves a cell top-down, lane by lane, for a sweep that must have it at any cost. It makes a table
/// for that, as the function's own serves one thread only.
pub struct ByLanes<'a, S: Shape, V, F, P> {
    like: (Site<S::Key>, &'a S, bool),
    table: Mutex<Option<Box<ArrayTable<S, V>>>>,
    top_down: &'a Tied<F>,
    coupling: &'a P,
}

impl<'a, S: Shape, V: Clone, F, P> ByLanes<'a, S, V, F, P> {
    #[inline]
    pub(in crate::sweep) fn beside(
        table: &'a ArrayTable<S, V>,
        top_down: &'a Tied<F>,
        coupling: &'a P,
    ) -> Self {
        ByLanes {
            like: (*table.site(), table.written_shape(), table.is_strict),
            table: Mutex::new(None),
            top_down,
            coupling,
        }
    }
}

impl<S: Shape, C: Shape, V: Clone, F, P, const N: usize> TopDown<ArrayTable<C, [V; N]>>
    for ByLanes<'_, S, V, F, P>
where
    P: Couples<S::Key, C::Key>,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    fn tied_to(
        &self,
        cells: &ArrayTable<C, [V; N]>,
        aide: AnyAide<'_, C::Key, [V; N]>,
        work: TopDownWork<'_, C::Key, [V; N]>,
    ) {
        let (site, shape, is_strict) = self.like;
        // A table stays valid through a panic.
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let table =
            table.get_or_insert_with(|| Box::new(ArrayTable::unallocated(site, shape.clone())));
        table.is_strict = is_strict;
        let solve = |cell: &C::Key, lane| {
            <dyn TopDown<_>>::solve(
                self.top_down,
                &**table,
                None,
                self.coupling.state_at(C::copy(cell), lane),
            )
        };
        Tied(|_: Recur<'_, _>, _: Caller<'_>, cell| std::array::from_fn(|lane| solve(&cell, lane)))
            .tied_to(cells, aide, work);
    }
}

/// A sweep of cells, as one of states.
pub(in crate::sweep) struct Uncoupled<'a, S, C: Shape, W, P, Cells> {
    cells: Cells,
    table: &'a ArrayTable<C, W>,
    coupling: &'a P,
    states: PhantomData<S>,
}

impl<'a, S, C: Shape, W, P, Cells> Uncoupled<'a, S, C, W, P, Cells> {
    #[inline]
    pub(in crate::sweep) fn new(
        cells: Cells,
        table: &'a ArrayTable<C, W>,
        coupling: &'a P,
    ) -> Self {
        Uncoupled { cells, table, coupling, states: PhantomData }
    }
}

impl<S: Shape, C: Shape, V: Clone, P, Cells, const N: usize> Source<S::Key, V>
    for Uncoupled<'_, S, C, [V; N], P, Cells>
where
    P: Couples<S::Key, C::Key>,
    Cells: Source<C::Key, [V; N]>,
{
    #[inline]
    fn sweep_for(&self, key: &S::Key, is_limited: bool) -> Result<V, Outcome> {
        let (cell, lane) = self.coupling.cell_and_lane(S::copy(key));
        Ok(self.cells.sweep_for(&cell, is_limited)?[lane].clone())
    }

    fn has_results(&self) -> bool {
        self.cells.has_results() || self.table.usage().states > 0
    }

    #[inline]
    fn recall(&self, key: &S::Key) -> Option<V> {
        let (cell, lane) = self.coupling.cell_and_lane(S::copy(key));
        Some(self.cells.recall(&cell).or_else(|| self.table.stored(&cell))?[lane].clone())
    }
}

impl<S: Shape, C: Shape, V: Clone, P, Cells, const N: usize> Survey<S::Key, V>
    for Uncoupled<'_, S, C, [V; N], P, Cells>
where
    P: Couples<S::Key, C::Key>,
    Cells: Survey<C::Key, [V; N]>,
{
    fn has_found(&self, key: &S::Key) -> bool {
        self.cells.has_found(&self.coupling.cell_and_lane(S::copy(key)).0)
    }

    fn stream(&self, visit: Visitor<'_, S::Key, V>, miss: &dyn Fn(S::Key)) {
        let batch = RefCell::new((Vec::new(), Vec::new()));
        let by_lanes = &|cells: &[C::Key], values: &[[V; N]]| {
            let (keys, results) = &mut *batch.borrow_mut();
            for lane in 0..N {
                keys.extend(cells.iter().map(|cell| self.coupling.state_at(C::copy(cell), lane)));
                results.extend(values.iter().map(|cell| cell[lane].clone()));
                visit(keys, results);
                keys.clear();
                results.clear();
            }
        };
        self.cells.stream(by_lanes, &|cell| {
            for lane in 0..N {
                miss(self.coupling.state_at(C::copy(&cell), lane));
            }
        });
    }

    fn usage(&self) -> (usize, usize) {
        let ((cells, bytes), table) = (self.cells.usage(), self.table.usage());
        (N.saturating_mul(cells + table.states - table.spilled), bytes.saturating_add(table.bytes))
    }
}
