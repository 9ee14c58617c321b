//! The threads of one sweep.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[cfg(feature = "parallel")]
use rayon::{current_num_threads, in_place_scope};

use super::grain::Grain;
use crate::error::{Error, attempt};
use crate::pace::Pace;
use crate::shape::Shape;
use crate::stack::enter;
use crate::sweep::budget::Budget;
use crate::sweep::recovery::{Body, Recovery};
use crate::sweep::run::{Run, Worker};
use crate::table::Table;
use crate::table::array::ArrayTable;

/// Cells differ in cost, so each thread takes several parts of a layer as it gets to them.
const PARTS_PER_THREAD: usize = 16;

pub(super) struct Crew<'a, S: Shape, V> {
    run: &'a Run<'a, S, V>,
    body: &'a (dyn Body<S, V> + Sync),
    helpers: Vec<Helper<S, V>>,
    pub(super) grain: Grain,
    latest_work: Duration,
}

/// A table and a budget serve one thread at a time.
struct Helper<S: Shape, V> {
    table: ArrayTable<S, V>,
    budget: Budget<S::Key>,
}

impl<'a, S: Shape, V: Clone + Send + Sync> Crew<'a, S, V>
where
    S::Key: Send,
{
    pub(super) fn new(run: &'a Run<'a, S, V>, body: &'a (dyn Body<S, V> + Sync)) -> Self {
        let (shape, grain) = (&run.table.shape, Grain::current());
        let threads = if shape.cells() < grain.fewest_cells { 1 } else { current_num_threads() };
        let helper = |_| {
            let table = run.table.empty_like(shape.clone());
            let is_limited = run.worker.recovery.budget.is_limited;
            Helper { table, budget: Budget::for_cells(shape.cells() / threads, is_limited) }
        };
        let helpers = (1..threads).map(helper).collect();
        Crew { run, body, helpers, grain, latest_work: Duration::ZERO }
    }

    pub(super) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `fill` with parts that cover `layer`, and the offset of each. Returns whether it always
    /// returned true.
    pub(super) fn split(
        &mut self,
        layer: &mut [V],
        fill: impl Fn(&Worker<'_, S, V>, usize, &mut [V]) -> bool + Sync,
    ) -> bool {
        if self.helpers.is_empty() || layer.len() < self.grain.shortest_layer {
            return fill(&self.run.worker, 0, layer);
        }
        let (len, work) =
            (layer.len().div_ceil(self.threads() * PARTS_PER_THREAD), Mutex::new(Duration::ZERO));
        let timed = |worker: &Worker<'_, S, V>, offset, part: &mut [V]| {
            let start = Instant::now();
            let goes_on = fill(worker, offset, part);
            *locked(&work) += start.elapsed();
            goes_on
        };
        let goes_on = if self.latest_work < self.grain.worth_sharing {
            timed(&self.run.worker, 0, layer)
        } else {
            self.share(layer.chunks_mut(len).enumerate(), |worker, (at, part)| {
                timed(worker, at * len, part)
            })
        };
        self.latest_work = *locked(&work);
        goes_on
    }

    /// Runs the jobs, on this thread and the helpers, and waits for them. Returns whether all
    /// returned true.
    pub(super) fn share<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&Worker<'_, S, V>, J) -> bool + Sync,
    ) -> bool {
        let (jobs, outcome) = (Mutex::new(jobs), Mutex::new(Ok::<_, Error>(true)));
        let helped = Mutex::new(0);
        let body = self.body;
        let drain = |worker: &Worker<'_, S, V>| {
            std::iter::from_fn(|| locked(&jobs).next()).all(|job| work(worker, job))
        };
        // A failure is raised again below, where the thread that waits for one can see it.
        let guarded = |work: &dyn Fn() -> bool| match attempt(work) {
            Ok(true) => {}
            worse => *locked(&outcome) = worse,
        };
        let Worker { shape, level, first_value, .. } = self.run.worker;
        let help = |Helper { table, budget }: &mut Helper<S, V>| {
            let filler = Some(first_value);
            let recovery = Recovery { table, budget, body, filler, is_on_detour: false };
            let pace = &Pace::polling(None);
            let worker = Worker { shape, level, first_value, recovery, pace };
            guarded(&|| enter(table.site(), || drain(&worker)));
            *locked(&helped) += pace.spent();
        };
        let lead = || guarded(&|| drain(&self.run.worker));
        alongside(&mut self.helpers, help, lead);
        let outcome = locked(&outcome).clone();
        let goes_on = outcome.unwrap_or_else(|error| self.run.table.site().fail_with(error));
        self.run.worker.pace.spend(*locked(&helped));
        goes_on
    }
}

/// Hands what the helpers met to the calling thread, which writes the note.
impl<S: Shape, V> Drop for Crew<'_, S, V> {
    fn drop(&mut self) {
        let Budget { first_loss, left_at, missed, .. } = self.run.worker.recovery.budget;
        for Helper { budget, .. } in &self.helpers {
            first_loss.set(first_loss.take().or(budget.first_loss.take()));
            let own = left_at.take();
            if own.is_none() {
                missed.set(budget.missed.take());
            }
            left_at.set(own.or(budget.left_at.take()));
        }
    }
}

/// No user code runs under these locks, so poison means nothing.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Runs `lead` here while the pool runs `help` for each helper.
#[cfg(feature = "parallel")]
fn alongside<H: Send>(helpers: &mut [H], help: impl Fn(&mut H) + Sync, lead: impl FnOnce()) {
    if helpers.is_empty() {
        return lead();
    }
    in_place_scope(|scope| {
        for helper in helpers {
            scope.spawn(|_| help(helper));
        }
        lead();
    });
}

// Without the feature these keep an expansion well typed, so that its only error is the real one.
#[cfg(not(feature = "parallel"))]
fn alongside<H>(_: &mut [H], _: impl Fn(&mut H), lead: impl FnOnce()) {
    lead();
}

#[cfg(not(feature = "parallel"))]
fn current_num_threads() -> usize {
    1
}
