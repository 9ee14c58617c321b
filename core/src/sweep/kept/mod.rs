//! `bottom_up` on a table that serves later calls too: a handle's, or one with `keep`.
//!
//! The first query sweeps all the ranges, for an [`Archive`]. Any key that it cannot recall is
//! solved top-down in the table, with the archive's results to read.

mod blocks;
mod feed;
mod narrow;
pub(super) mod source;

use self::source::Archived;
use super::archive::Archive;
use super::archive::Holding;
use super::floor::fall_back;
use super::recovery::{Calls, NoCells, TopDown, top_down_on};
use super::run::{Copies, Job, Sweep, Tied};
use crate::frames::Caller;
use crate::pace::Pace;
use crate::query::{Motive, Query, Source, Swept};
use crate::shape::Shape;
use crate::stack::enter_if_large;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Aide, Recur};

#[allow(clippy::needless_pass_by_value)] // As every solve takes its key.
#[inline]
pub fn bottom_up_kept<S: Shape, V: Clone, F, D>(
    (table, archive): (&ArrayTable<S, V>, &Archive<S::Key, V>),
    query: &Query<'_, S::Key, V>,
    key: S::Key,
    top_down: F,
    detour: D,
    schedule: impl Fn(&Sweep<'_, S, V, Tied<F>, D>),
) -> Option<V>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    let copies = &Copies { top_down: Tied(top_down), detour };
    let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
    let source = &Archived { archive, table, job, poll: query.poll, motive: query.motive };
    enter_if_large::<V, _, _>(*table.site(), || serve(table, &copies.top_down, source, query, &key))
}

#[inline]
pub(super) fn serve<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    body: &dyn TopDown<S, V>,
    source: &impl Source<S::Key, V>,
    query: &Query<'_, S::Key, V>,
    key: &S::Key,
) -> Option<V> {
    if let Some(inspect) = query.inspect {
        inspect(source);
        return None;
    }
    let swept = source.sweep_rest(key, true);
    let Some(value) = source.recall(key, query.motive) else {
        return Some(solve_behind(table, body, source, query, (key, swept)));
    };
    // The array answers a second lookup in a fraction of the time.
    if query.motive == Motive::Lookup
        && Holding::USUAL.fits::<V>(table.shape.cells())
        && table.allocate_cells()
    {
        table.store(S::copy(key), &value);
    }
    Some(value)
}

#[inline(never)]
fn solve_behind<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    body: &dyn TopDown<S, V>,
    source: &dyn Source<S::Key, V>,
    query: &Query<'_, S::Key, V>,
    (key, swept): (&S::Key, Swept),
) -> V {
    // Such a key, which is mostly a base case, needs no array.
    let is_outside = swept == Swept::Through && table.shape.locate(key).is_none();
    let top_down = &|| {
        let pace = Pace::in_short_stints(query.poll);
        top_down_on(body, table, Some(&Recalling { source, pace }), S::copy(key))
    };
    let sweep_again = &|| {
        source.sweep_rest(key, false);
        source.recall(key, query.motive)
    };
    table.stored(key).unwrap_or_else(|| {
        let may_help = !is_outside && swept != Swept::ForGood;
        fall_back(
            table,
            is_outside || table.allocate_cells(),
            top_down,
            may_help.then_some(sweep_again),
        )
    })
}

struct Recalling<'a, K, V> {
    source: &'a dyn Source<K, V>,
    pace: Pace<'a>,
}

impl<K, V> Aide<K, V> for Recalling<'_, K, V> {
    fn before_miss(&self, key: &K) -> Option<V> {
        self.pace.spend(1);
        self.source.recall(key, Motive::Lookup)
    }

    fn after_miss(&self) {
        self.pace.spend(1);
    }
}
