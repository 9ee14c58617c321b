//! The threads of one sweep.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[cfg(feature = "parallel")]
use rayon::current_num_threads;

use super::gate::{Gate, locked};
use super::grain::Grain;
use crate::error::{Error, attempt_before_fallback};
use crate::pace::Pace;
use crate::shape::Shape;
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
    gate: Gate,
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
            let lead = run.worker.recovery.budget;
            let budget = Budget::for_cells(shape.cells() / threads, lead.is_limited);
            budget.sampler.rigour.set(lead.sampler.rigour.get());
            Helper { table, budget: budget.up_to(lead.frontier) }
        };
        let helpers = (1..threads).map(helper).collect();
        Crew { run, body, helpers, gate: Gate::default(), grain, latest_work: Duration::ZERO }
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

    /// Runs the jobs, on this thread and any helpers that come, and waits for them. Returns whether all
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
        let guarded = |work: &dyn Fn() -> bool| match attempt_before_fallback(work) {
            Ok(true) => {}
            worse => *locked(&outcome) = worse,
        };
        let Worker { shape, level, first_value, .. } = self.run.worker;
        let (count, idle) = (self.helpers.len(), Mutex::new(self.helpers.iter_mut()));
        let help = &|| {
            let Some(Helper { table, budget }) = locked(&idle).next() else { return };
            let filler = Some(first_value);
            let recovery = Recovery { table, budget, body, filler, is_on_detour: false };
            let pace = &Pace::polling(None);
            let worker = Worker { shape, level, first_value, recovery, pace };
            guarded(&|| table.with_room_to_sweep(|| drain(&worker)));
            *locked(&helped) += pace.spent();
        };
        let lead = || guarded(&|| drain(&self.run.worker));
        self.gate.alongside(count, help, lead);
        let outcome = locked(&outcome).clone();
        let goes_on = outcome.unwrap_or_else(|error| self.run.table.site().fail_with(error));
        self.run.worker.pace.spend(*locked(&helped));
        goes_on
    }
}

/// Hands what the helpers met to the calling thread, which writes the note.
impl<S: Shape, V> Drop for Crew<'_, S, V> {
    fn drop(&mut self) {
        let Budget { first_loss, left_at, missed, has_crossed, .. } =
            self.run.worker.recovery.budget;
        for Helper { budget, .. } in &self.helpers {
            first_loss.set(first_loss.take().or(budget.first_loss.take()));
            has_crossed.set(has_crossed.get() || budget.has_crossed.get());
            let own = left_at.take();
            if own.is_none() {
                missed.set(budget.missed.take());
            }
            left_at.set(own.or(budget.left_at.take()));
        }
    }
}

/// Without the feature it keeps an expansion well typed, so that its only error is the real one.
#[cfg(not(feature = "parallel"))]
fn current_num_threads() -> usize {
    1
}
