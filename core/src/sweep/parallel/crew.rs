//! The threads of one sweep.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[cfg(feature = "parallel")]
use rayon::{current_num_threads, in_place_scope};

use crate::caller::Caller;
use crate::error::{attempt, fail};
use crate::shape::Shape;
use crate::stack::enter;
use crate::sweep::{Sweep, TopDown};
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

/// Smaller tables and shorter layers stay on one thread.
const FEWEST_CELLS: usize = 1 << 14;
const SHORTEST_LAYER: usize = 64;

/// A layer is shared if the one before took this long; waking a thread costs about a third of it.
/// Cells cannot be counted instead, as one may take a nanosecond or a millisecond.
const WORTH_SHARING: Duration = Duration::from_micros(100);

/// Cells differ in cost, so each thread takes several parts of a layer as it gets to them.
const PARTS_PER_THREAD: usize = 16;

pub(super) struct Crew<'a, S: Shape, V, F> {
    sweep: &'a Sweep<'a, S, V, F>,
    /// A top-down table for each helper, as a table serves one thread at a time.
    helpers: Vec<ArrayTable<S, V>>,
    latest_work: Duration,
}

impl<'a, S: Shape, V: Clone + Send, F: Sync> Crew<'a, S, V, F>
where
    S::Key: Send,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub(super) fn new(sweep: &'a Sweep<'a, S, V, F>) -> Self {
        let (site, shape) = (*sweep.table.site(), &sweep.table.shape);
        let threads = if shape.cells() < FEWEST_CELLS { 1 } else { current_num_threads() };
        let helper = |_| {
            let mut table = ArrayTable::unallocated(site, shape.clone());
            table.refusal = sweep.table.refusal;
            table
        };
        let helpers = (1..threads).map(helper).collect();
        Crew { sweep, helpers, latest_work: Duration::ZERO }
    }

    pub(super) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `fill` with parts that cover `layer`, and the offset of each.
    pub(super) fn split(
        &mut self,
        layer: &mut [V],
        fill: impl Fn(TopDown<'_, S, V>, usize, &mut [V]) + Sync,
    ) {
        if self.helpers.is_empty() || layer.len() < SHORTEST_LAYER {
            return fill(self.sweep.top_down, 0, layer);
        }
        if self.latest_work < WORTH_SHARING {
            let start = Instant::now();
            fill(self.sweep.top_down, 0, layer);
            self.latest_work = start.elapsed();
        } else {
            let len = layer.len().div_ceil(self.threads() * PARTS_PER_THREAD);
            let (parts, work) = (layer.chunks_mut(len).enumerate(), Mutex::new(Duration::ZERO));
            self.share(parts, |top_down, (at, part)| {
                let start = Instant::now();
                fill(top_down, at * len, part);
                *locked(&work) += start.elapsed();
            });
            self.latest_work = *locked(&work);
        }
    }

    /// Runs every job, on this thread and the helpers, and waits for them all.
    pub(super) fn share<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        run: impl Fn(TopDown<'_, S, V>, J) + Sync,
    ) {
        let (jobs, failure, body) = (Mutex::new(jobs), Mutex::new(None), self.sweep.body);
        let drain = |top_down: TopDown<'_, S, V>| {
            std::iter::from_fn(|| locked(&jobs).next()).for_each(|job| run(top_down, job));
        };
        // A failure is raised again below, where the caller's `try_` method can see it.
        let guarded = |work: &dyn Fn()| {
            if let Err(error) = attempt(work) {
                *locked(&failure) = Some(error);
            }
        };
        let help = |table: &mut ArrayTable<S, V>| {
            guarded(&|| enter(table.site(), || drain(&|key| table.solve(key, body))));
        };
        let lead = || guarded(&|| drain(self.sweep.top_down));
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
