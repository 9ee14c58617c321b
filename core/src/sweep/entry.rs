//! What an expansion calls. Each function takes the body three times: for top-down, for a key that is run on demand, and
//! inside the schedule.

use super::archive::Archive;
use super::archive::source::Archived;
use super::calls::{Calls, NoCells};
use super::clues::note_if_outside;
use super::coupled::coupling::{ByLanes, Couples, Uncoupled};
use super::fallback::{Source, solve};
use super::program::{Copies, Program};
use super::stint::{Outcome, Sweep};
use crate::frames::Caller;
use crate::pace::Poll;
use crate::query::{Motive, Query, Survey};
use crate::shape::Shape;
use crate::stack::enter_if_large;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Recur, Tied, TopDown};

/// A plain call. `table` has no array yet.
#[inline]
pub fn bottom_up<S: Shape, V: Clone, F, D>(
    table: &mut ArrayTable<S, V>,
    key: &S::Key,
    top_down: F,
    on_demand: D,
    schedule: impl Fn(&mut Sweep<'_, S, V>, &Copies<Tied<F>, D>) -> Outcome,
) -> V
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    table.stretch_for(key);
    let body = &Copies { top_down: Tied(top_down), on_demand };
    let program = &Program { table, body, schedule: &|sweep| schedule(sweep, body) };
    enter_if_large::<V, _, _>(table.site(), || solve_once((table, &body.top_down), program, key))
}

/// A query to a table that serves later calls too: a handle's, or one with `keep`.
#[inline]
pub fn bottom_up_kept<S: Shape, V: Clone, F, D>(
    (table, archive): (&ArrayTable<S, V>, &Archive<S, V>),
    query: Query<'_, S::Key, V>,
    top_down: F,
    on_demand: D,
    schedule: impl Fn(&mut Sweep<'_, S, V>, &Copies<Tied<F>, D>) -> Outcome,
) -> Option<V>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    let body = &Copies { top_down: Tied(top_down), on_demand };
    let program = &Program { table, body, schedule: &|sweep| schedule(sweep, body) };
    let source = &archived(archive, program, &query);
    enter_if_large::<V, _, _>(table.site(), || answer((table, &body.top_down), source, query))
}

/// [`bottom_up`] on `cells`, for a function whose own states are `table`'s.
#[inline]
pub fn bottom_up_coupled<S: Shape, C: Shape, V: Clone, P, F, D, const N: usize>(
    (table, cells, coupling): (&mut ArrayTable<S, V>, &mut ArrayTable<C, [V; N]>, P),
    key: &S::Key,
    top_down: F,
    on_demand: D,
    schedule: impl Fn(&mut Sweep<'_, C, [V; N]>, &Copies<ByLanes<'_, S, V, F, P>, D>) -> Outcome,
) -> V
where
    P: Couples<S::Key, C::Key>,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, C, [V; N], NoCells>, Caller<'_>, C::Key) -> [V; N],
{
    let top_down = &Tied(top_down);
    if table.is_oversized() {
        return <dyn TopDown<_>>::solve(top_down, table, None, S::copy(key));
    }
    table.stretch_for(key);
    cells.stretch_for(&coupling.cell_and_lane(S::copy(key)).0);
    let body = &Copies { top_down: ByLanes::beside(table, top_down, &coupling), on_demand };
    let program = Program { table: cells, body, schedule: &|sweep| schedule(sweep, body) };
    let source = &Uncoupled::<S, _, _, _, _>::new(program, cells, &coupling);
    enter_if_large::<[V; N], _, _>(table.site(), || solve_once((table, top_down), source, key))
}

/// The table of cells that a handle or `keep` has beside the function's own, and its archive.
type KeptCells<C, W> = (ArrayTable<C, W>, Archive<C, W>);

/// [`bottom_up_kept`] on `cells`.
#[inline]
pub fn bottom_up_kept_coupled<S: Shape, C: Shape, V: Clone, P, F, D, const N: usize>(
    (table, (cells, archive), coupling): (&ArrayTable<S, V>, &KeptCells<C, [V; N]>, P),
    query: Query<'_, S::Key, V>,
    top_down: F,
    on_demand: D,
    schedule: impl Fn(&mut Sweep<'_, C, [V; N]>, &Copies<ByLanes<'_, S, V, F, P>, D>) -> Outcome,
) -> Option<V>
where
    P: Couples<S::Key, C::Key>,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, C, [V; N], NoCells>, Caller<'_>, C::Key) -> [V; N],
{
    let top_down = &Tied(top_down);
    let body = &Copies { top_down: ByLanes::beside(table, top_down, &coupling), on_demand };
    let program = &Program { table: cells, body, schedule: &|sweep| schedule(sweep, body) };
    let source =
        &Uncoupled::<S, _, _, _, _>::new(archived(archive, program, &query), cells, &coupling);
    enter_if_large::<[V; N], _, _>(table.site(), || answer((table, top_down), source, query))
}

/// A function's own table, and its body for that.
type States<'a, S, V> = (&'a ArrayTable<S, V>, &'a dyn TopDown<ArrayTable<S, V>>);

#[inline]
fn solve_once<S: Shape, V: Clone>(
    states: States<'_, S, V>,
    source: &impl Source<S::Key, V>,
    key: &S::Key,
) -> V {
    let answer = solve(states, source, key, None);
    if states.0.cells.get().is_some() {
        note_if_outside(states.0, key);
    }
    answer
}

#[inline]
fn archived<'a, S: Shape, W, K, V>(
    archive: &'a Archive<S, W>,
    program: &'a Program<'a, S, W>,
    query: &Query<'a, K, V>,
) -> Archived<'a, S, W> {
    let (motive, poll): (_, Poll<'_>) = match *query {
        Query::Result { motive, poll, .. } => (motive, poll),
        Query::Survey(_) => (Motive::Lookup, None),
    };
    Archived { archive, program, motive, poll }
}

#[inline]
fn answer<S: Shape, V: Clone>(
    states: States<'_, S, V>,
    source: &(impl Source<S::Key, V> + Survey<S::Key, V>),
    query: Query<'_, S::Key, V>,
) -> Option<V> {
    match query {
        Query::Result { key, poll, .. } => return Some(solve(states, source, &key, poll)),
        Query::Survey(survey) => survey(source),
    }
    None
}
