//! The floor under a sweep: whatever becomes of it, the call gets the answer that top-down gives.
//!
//! A call first gets a sweep with a budget. If that ends without the answer, it is solved top-down
//! in a real array. Only if there is no room for that does it get a sweep without a budget.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::budget::{Budget, SMALL_TABLE, TINY_TABLE};
#[cfg(not(bundled))]
use super::notes::{note_dropped, note_root_outside};
use super::recovery::{Calls, LostCell, NoCells};
use super::retention::Retention;
use super::run::{Copies, Job, Sweep};
use crate::error::attempt;
use crate::frames::Caller;
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::{ArrayTable, Swept};
use crate::table::recur::Recur;

/// What a budget grants every table is too much for those of up to this many cells, if they are
/// solved over and over.
const MODEST_TABLE: usize = 32 * SMALL_TABLE;

/// What a level of recursion is taken to need, where a stack that runs out would abort.
const FRAME_BYTES: usize = 1024;

/// A function's tables of up to this many cells go top-down at once, as the sweep of a tiny or a
/// modest one has spent from its budget or been dropped.
pub struct History(AtomicUsize);

impl History {
    pub const fn blank() -> Self {
        History(AtomicUsize::new(0))
    }
}

/// A plain call, which stops at its own key. `table` has no array yet.
#[allow(clippy::needless_pass_by_value)] // As every solve takes its key.
#[inline]
pub fn bottom_up<S: Shape, V: Clone, F, D>(
    mut table: ArrayTable<S, V>,
    history: &History,
    key: S::Key,
    top_down: F,
    detour: D,
    schedule: impl Fn(&Sweep<'_, S, V, F, D>),
) -> V
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    let copies = &Copies { top_down, detour };
    let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
    solve_once(job, &mut table, history, &key)
}

#[inline(never)]
fn solve_once<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &mut ArrayTable<S, V>,
    History(not_swept): &History,
    key: &S::Key,
) -> V {
    if table.oversized {
        table.too_large();
    }
    if table.shape.locate(key).is_none() && !table.is_strict() {
        table.shape.stretch_to(key);
    }
    let (root, cells) = (table.shape.locate(key), table.shape.cells());
    let retention = root.map_or(Retention::LastLayers, Retention::Answer);
    table.swept.set(if cells > 0 { Swept::Partly } else { Swept::ForGood });
    if root.is_some() && cells > not_swept.load(Relaxed) {
        let budget = Budget::for_cells(cells, true);
        let answer = try_sweep(job, table, retention, &budget, key);
        if cells <= MODEST_TABLE && (answer.is_none() || budget.is_touched.get()) {
            not_swept.store(if cells <= TINY_TABLE { TINY_TABLE } else { MODEST_TABLE }, Relaxed);
        }
        if let Some(answer) = answer {
            return answer;
        }
    }
    let has_room = table.allocate_cells();
    let answer = fall_back(job, table, has_room, retention, key);
    #[cfg(not(bundled))]
    if root.is_none() && cells > 0 && table.usage().states > 1 {
        note_root_outside(table, key);
    }
    answer
}

/// A call on a table that serves later calls too. The first one sweeps all of it.
#[allow(clippy::needless_pass_by_value)]
#[inline]
pub fn bottom_up_kept<S: Shape, V: Clone, F, D>(
    table: &ArrayTable<S, V>,
    key: S::Key,
    top_down: F,
    detour: D,
    schedule: impl Fn(&Sweep<'_, S, V, F, D>),
) -> V
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    table.find(&key).unwrap_or_else(|_| {
        let copies = &Copies { top_down, detour };
        let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
        solve_kept(job, table, &key)
    })
}

#[inline(never)]
fn solve_kept<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &ArrayTable<S, V>,
    key: &S::Key,
) -> V {
    if table.swept.get() == Swept::NotYet {
        // Set beforehand, as a body may reach a kept table through a call that the macro missed.
        table.swept.set(Swept::ForGood);
        let cells = table.shape.cells();
        if !table.oversized && cells > 0 {
            try_sweep(job, table, Retention::Everything, &Budget::for_cells(cells, true), key);
        }
    }
    fall_back(job, table, !table.oversized, Retention::Everything, key)
}

/// A sweep whose failures end only itself. Says in `table.swept` whether it failed.
#[inline]
fn try_sweep<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &ArrayTable<S, V>,
    retention: Retention,
    budget: &Budget<S::Key>,
    key: &S::Key,
) -> Option<V> {
    let sweep = || attempt(|| job.sweep_on(table, retention, budget));
    let outcome = match catch_unwind(AssertUnwindSafe(sweep)) {
        Ok(Ok(Some(answer))) => return Some(answer),
        Err(payload) if payload.is::<LostCell>() => Ok(Ok(None)),
        other => other,
    };
    // The spill's limit makes a failure of a spent budget.
    let had_limit = table.spill_limit.replace(usize::MAX) < usize::MAX;
    let has_failed = !(had_limit || matches!(outcome, Ok(Ok(_))));
    let is_whole = table.cells.filled.get() == table.shape.cells();
    table.swept.set(if has_failed || is_whole { Swept::ForGood } else { Swept::Partly });
    #[cfg(not(bundled))]
    if !matches!(outcome, Ok(Ok(_)))
        || table.shape.locate(key).is_some() && table.find(key).is_err()
    {
        note_dropped(table, budget, outcome.map(Result::err).ok());
    }
    None
}

/// Top-down, in an array that `has_room`; failing that, a sweep without a budget.
#[inline(never)]
fn fall_back<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &ArrayTable<S, V>,
    has_room: bool,
    retention: Retention,
    key: &S::Key,
) -> V {
    let (site, top_down) = (table.site(), || job.body.top_down_on(table, S::copy(key)));
    if table.swept.get() == Swept::ForGood {
        return if has_room { top_down() } else { table.too_large() };
    }
    let fits_stack = table.shape.layer_count() < site.stack_limit / FRAME_BYTES;
    if has_room && (site.origin.unwinds || fits_stack) {
        match attempt(top_down) {
            Ok(answer) => return answer,
            Err(error) if error.is_exhaustion() => {}
            Err(error) => site.fail_with(error.to_string()),
        }
    }
    table.swept.set(Swept::ForGood);
    job.sweep_on(table, retention, &Budget::for_cells(0, false)).unwrap_or_else(top_down)
}
