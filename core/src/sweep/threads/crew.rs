//! The threads of one sweep.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[cfg(feature = "parallel")]
use rayon::{current_num_threads, in_place_scope};

use super::grain::Grain;
use crate::error::{attempt, fail};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::stack::enter;
use crate::sweep::run::{Sweep, Worker};
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Recur, solve};

/// Cells differ in cost, so each thread takes several parts of a layer as it gets to them.
const PARTS_PER_THREAD: usize = 16;

pub(super) struct Crew<'a, S: Shape, V, F> {
    sweep: &'a Sweep<'a, S, V, F>,
    /// A top-down table for each helper, as a table serves one thread at a time.
    helpers: Vec<ArrayTable<S, V>>,
    pub(super) grain: Grain,
    latest_work: Duration,
}

impl<'a, S: Shape, V: Clone + Send, F: Sync> Crew<'a, S, V, F>
where
    S::Key: Send,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub(super) fn new(sweep: &'a Sweep<'a, S, V, F>) -> Self {
        let (site, shape, grain) = (*sweep.table.site(), &sweep.table.shape, Grain::current());
        let threads = if shape.cells() < grain.fewest_cells { 1 } else { current_num_threads() };
        let helper = |_| {
            let mut table = ArrayTable::unallocated(site, shape.clone());
            table.refusal = sweep.table.refusal;
            table
        };
        let helpers = (1..threads).map(helper).collect();
        Crew { sweep, helpers, grain, latest_work: Duration::ZERO }
    }

    pub(super) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `fill` with parts that cover `layer`, and the offset of each.
    pub(super) fn split(
        &mut self,
        layer: &mut [V],
        fill: impl Fn(&Worker<'_, S, V>, usize, &mut [V]) + Sync,
    ) {
        if self.helpers.is_empty() || layer.len() < self.grain.shortest_layer {
            return fill(&self.sweep.worker, 0, layer);
        }
        if self.latest_work < self.grain.worth_sharing {
            let start = Instant::now();
            fill(&self.sweep.worker, 0, layer);
            self.latest_work = start.elapsed();
        } else {
            let len = layer.len().div_ceil(self.threads() * PARTS_PER_THREAD);
            let (parts, work) = (layer.chunks_mut(len).enumerate(), Mutex::new(Duration::ZERO));
            self.share(parts, |worker, (at, part)| {
                let start = Instant::now();
                fill(worker, at * len, part);
                *locked(&work) += start.elapsed();
            });
            self.latest_work = *locked(&work);
        }
    }

    /// Runs every job, on this thread and the helpers, and waits for them all.
    pub(super) fn share<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        run: impl Fn(&Worker<'_, S, V>, J) + Sync,
    ) {
        let (jobs, failure, body) = (Mutex::new(jobs), Mutex::new(None), self.sweep.body);
        let drain = |worker: &Worker<'_, S, V>| {
            std::iter::from_fn(|| locked(&jobs).next()).for_each(|job| run(worker, job));
        };
        // A failure is raised again below, where the caller's `try_` method can see it.
        let guarded = |work: &dyn Fn()| {
            if let Err(error) = attempt(work) {
                *locked(&failure) = Some(error);
            }
        };
        let Worker { shape, level, recovery, .. } = self.sweep.worker;
        let help = |table: &mut ArrayTable<S, V>| {
            let top_down = &|key| solve(table, key, body);
            guarded(&|| {
                enter(table.site(), || drain(&Worker { shape, level, recovery, top_down }));
            });
        };
        let lead = || guarded(&|| drain(&self.sweep.worker));
        alongside(&mut self.helpers, help, lead);
        if let Some(error) = locked(&failure).take() {
            fail(self.sweep.table.site().panic, error.to_string());
        }
    }
}

/// No user code runs under these locks, so poison means nothing.
fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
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
