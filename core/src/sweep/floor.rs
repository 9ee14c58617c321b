//! The floor under a sweep: whatever becomes of it, the call gets the answer that top-down gives.
//!
//! A call first gets a sweep with a budget. If that ends without the answer, it is solved top-down
//! in a real array. Only if there is no room for that does it get a sweep without a budget.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::budget::{Budget, SMALL_TABLE, TINY_TABLE};
use super::frontier::Frontier;
use super::notes::{note_dropped, note_if_outside};
use super::recovery::{Calls, LostCell, NoCells, top_down_on};
use super::retention::Retention;
use super::run::{Copies, Job, Sweep, Tied};
use crate::error::{Error, FailureKind, attempt_before_fallback};
use crate::frames::Caller;
use crate::query::Swept;
use crate::shape::Shape;
use crate::stack::enter_if_large;
use crate::table::Table;
use crate::table::array::ArrayTable;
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
    schedule: impl Fn(&Sweep<'_, S, V, Tied<F>, D>),
) -> V
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    let copies = &Copies { top_down: Tied(top_down), detour };
    let job = &Job { body: copies, schedule: &|run| schedule(&Sweep { run, copies }) };
    enter_if_large::<V, _, _>(*table.site(), || solve_once(job, &mut table, history, &key))
}

#[inline(never)]
fn solve_once<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &mut ArrayTable<S, V>,
    history: &History,
    key: &S::Key,
) -> V {
    let may_sweep_again = match sweep_once(job, table, history, key) {
        Ok(answer) => return answer,
        Err(may_sweep_again) => may_sweep_again,
    };
    let answer = fall_back(
        table,
        table.allocate_cells(),
        &|| top_down_on(job.body.top_down(), table, None, S::copy(key)),
        may_sweep_again.then_some(&|| sweep_freely(job, table, key)),
    );
    note_if_outside(table, key);
    answer
}

/// A sweep with a budget, up to `key`. Without the answer, says whether one without a budget could find it.
#[inline]
pub(super) fn sweep_once<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &mut ArrayTable<S, V>,
    History(not_swept): &History,
    key: &S::Key,
) -> Result<V, bool> {
    if table.is_oversized() {
        return Err(false);
    }
    table.stretch_for(key);
    let cells = table.shape.cells();
    let Some(root) = table.shape.locate(key).filter(|_| cells > not_swept.load(Relaxed)) else {
        return Err(cells > 0);
    };
    let budget =
        &mut Budget::for_cells(cells, true).up_to(Frontier::around::<S>(table.row_reach, key));
    let outcome = loop {
        let outcome = guarded(|| job.sweep_on(table, &Retention::Answer(root), budget));
        if !(budget.has_crossed.get() && matches!(outcome, Ok(Ok(None)))) {
            break outcome;
        }
        *budget = Budget::for_cells(cells, true);
    };
    pass_on_failed_check(table, &outcome);
    if cells <= MODEST_TABLE && (!matches!(outcome, Ok(Ok(Some(_)))) || budget.is_touched.get()) {
        not_swept.store(if cells <= TINY_TABLE { TINY_TABLE } else { MODEST_TABLE }, Relaxed);
    }
    if let Ok(Ok(Some(answer))) = outcome {
        return Ok(answer);
    }
    let may_sweep_again = matches!(outcome, Ok(Ok(_)));
    note_dropped(table, budget, outcome.map(Result::err).ok());
    Err(may_sweep_again)
}

/// A sweep without a budget. For a key outside the ranges, it leaves its last layers in the table.
pub(super) fn sweep_freely<S: Shape, V: Clone>(
    job: &Job<'_, S, V>,
    table: &ArrayTable<S, V>,
    key: &S::Key,
) -> Option<V> {
    let retention = table.shape.locate(key).map_or(Retention::LastLayers, Retention::Answer);
    let frontier = Frontier::around::<S>(table.row_reach, key);
    job.sweep_on(table, &retention, &Budget::for_cells(0, false).up_to(frontier))
}

/// What a sweep returned, or else its failure, or else its panic.
pub(super) type Outcome<V> = std::thread::Result<Result<Option<V>, Error>>;

/// How far a sweep of all of `table` has come, if it has found so many `states`.
pub(super) fn swept_after<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    outcome: &Outcome<V>,
    states: usize,
) -> Swept {
    // The spill's limit makes a failure of a spent budget.
    let had_limit = table.spill_limit.replace(usize::MAX) < usize::MAX;
    if states == table.shape.cells() {
        Swept::Through
    } else if had_limit || matches!(outcome, Ok(Ok(_))) {
        Swept::Partly
    } else {
        Swept::ForGood
    }
}

/// A marker's failed check is not the sweep's doing, and top-down would hide it.
pub(super) fn pass_on_failed_check<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    outcome: &Outcome<V>,
) {
    if let Ok(Err(
        error @ Error { kind: FailureKind::NotAssociative | FailureKind::NotMonotone, .. },
    )) = outcome
    {
        table.spill_limit.set(usize::MAX);
        table.site().fail_with(error.clone());
    }
}

/// Runs a sweep whose failures end only itself.
#[inline]
pub(super) fn guarded<V>(sweep: impl FnOnce() -> Option<V>) -> Outcome<V> {
    match catch_unwind(AssertUnwindSafe(|| attempt_before_fallback(sweep))) {
        Err(payload) if payload.is::<LostCell>() => Ok(Ok(None)),
        other => other,
    }
}

/// Top-down, in an array that `has_room`; failing that, a sweep without a budget, if one may help; and else
/// top-down in what there is.
#[inline(never)]
pub(super) fn fall_back<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    has_room: bool,
    top_down: &dyn Fn() -> V,
    sweep_again: Option<&dyn Fn() -> Option<V>>,
) -> V {
    let (Some(sweep_again), site) = (sweep_again, table.site()) else {
        return top_down();
    };
    let fits_stack = table.shape.layer_count() < site.stack_limit / FRAME_BYTES;
    if has_room && (site.origin.unwinds || fits_stack) {
        match attempt_before_fallback(top_down) {
            Ok(answer) => return answer,
            Err(Error {
                kind: FailureKind::TooLarge | FailureKind::TooDeep,
                is_runaway: false,
                ..
            }) => {}
            Err(error) => site.fail_with(error),
        }
    }
    match if has_room { Ok(sweep_again()) } else { attempt_before_fallback(sweep_again) } {
        Ok(Some(answer)) => answer,
        Ok(None) | Err(Error { kind: FailureKind::TooLarge, .. }) => top_down(),
        Err(error) => site.fail_with(error),
    }
}
