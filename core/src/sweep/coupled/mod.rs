//! Coupled tables: the members of a group, or the values of a small `Finite` key, as the *lanes* of
//! one cell. Any schedule sweeps such cells, as it would those of a function that returns an array.
//!
//! Only the sweep sees cells. Top-down, each lane is a state of its own in the function's table, so
//! the floor is what it is for any function.

pub(crate) mod count;
pub(crate) mod coupling;
pub(crate) mod lanes;

use std::marker::PhantomData;

use self::coupling::{ByLanes, Couples, Uncoupled};
use super::archive::Archive;
use super::floor::{History, fall_back, sweep_freely, sweep_once};
use super::kept::serve;
use super::kept::source::Archived;
use super::notes::note_if_outside;
use super::recovery::{Calls, NoCells, top_down_on};
use super::run::{Copies, Job, Sweep, Tied};
use crate::frames::Caller;
use crate::key::identity::Identity;
use crate::query::Query;
use crate::shape::Shape;
use crate::stack::enter_if_large;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Aide, Recur};

/// [`bottom_up`](super::floor::bottom_up) on `cells`, for a function whose own states are `table`'s.
#[allow(clippy::needless_pass_by_value)] // As every solve takes its key.
#[inline]
pub fn bottom_up_coupled<S: Shape, C: Shape, V: Clone, P, F, D, const N: usize>(
    (mut table, mut cells, coupling): (ArrayTable<S, V>, ArrayTable<C, [V; N]>, P),
    history: &History,
    key: S::Key,
    top_down: F,
    detour: D,
    schedule: impl Fn(&Sweep<'_, C, [V; N], ByLanes<'_, S, V, F, P>, D>),
) -> V
where
    P: Couples<S::Key, C::Key>,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, C, [V; N], NoCells>, Caller<'_>, C::Key) -> [V; N],
{
    if table.is_oversized() {
        return top_down_on(&Tied(top_down), &table, None, key);
    }
    table.stretch_for(&key);
    let (table, top_down, (cell, lane)) =
        (&table, &Tied(top_down), coupling.cell_and_lane(S::copy(&key)));
    let copies = &Copies { top_down: ByLanes::beside(table, top_down, &coupling), detour };
    let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
    enter_if_large::<[V; N], _, _>(*table.site(), || {
        let may_sweep_again = match sweep_once(job, &mut cells, history, &cell) {
            Ok(answer) => return answer[lane].clone(),
            Err(may_sweep_again) => may_sweep_again,
        };
        let left: &dyn Aide<_, _> = &LeftBehind(&cells, &coupling, S::copy);
        let answer = fall_back(
            table,
            table.allocate_cells(),
            &|| top_down_on(top_down, table, (cells.spilled() > 0).then_some(left), S::copy(&key)),
            may_sweep_again.then_some(&|| Some(sweep_freely(job, &cells, &cell)?[lane].clone())),
        );
        note_if_outside(table, &key);
        answer
    })
}

/// Serves top-down from the cells that a sweep has stored.
struct LeftBehind<'a, C: Shape, W, P, K>(&'a ArrayTable<C, W>, &'a P, fn(&K) -> K);

impl<C: Shape, K, V: Clone, P: Couples<K, C::Key>, const N: usize> Aide<K, V>
    for LeftBehind<'_, C, [V; N], P, K>
{
    fn before_miss(&self, key: &K) -> Option<V> {
        let (cell, lane) = self.1.cell_and_lane(self.2(key));
        Some(self.0.stored(&cell)?[lane].clone())
    }
}

/// The table of cells that a handle or `keep` has beside the function's own, and its archive.
type KeptCells<C, W> = (ArrayTable<C, W>, Archive<<C as Identity>::Key, W>);

/// [`bottom_up_kept`](super::kept::bottom_up_kept) on `cells`.
#[allow(clippy::needless_pass_by_value)]
#[inline]
pub fn bottom_up_kept_coupled<S: Shape, C: Shape, V: Clone, P, F, D, const N: usize>(
    (table, (cells, archive), coupling): (&ArrayTable<S, V>, &KeptCells<C, [V; N]>, P),
    query: &Query<'_, S::Key, V>,
    key: S::Key,
    top_down: F,
    detour: D,
    schedule: impl Fn(&Sweep<'_, C, [V; N], ByLanes<'_, S, V, F, P>, D>),
) -> Option<V>
where
    P: Couples<S::Key, C::Key>,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, C, [V; N], NoCells>, Caller<'_>, C::Key) -> [V; N],
{
    let top_down = &Tied(top_down);
    let copies = &Copies { top_down: ByLanes::beside(table, top_down, &coupling), detour };
    let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
    let cells = Archived { archive, table: cells, job, poll: query.poll, motive: query.motive };
    let source = &Uncoupled { cells, coupling: &coupling, states: PhantomData::<S> };
    enter_if_large::<[V; N], _, _>(*table.site(), || serve(table, top_down, source, query, &key))
}
