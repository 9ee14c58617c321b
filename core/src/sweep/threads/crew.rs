//! The threads of one stint.

use std::sync::Mutex;
use std::time::{Duration, Instant};

#[cfg(feature = "parallel")]
use rayon::current_num_threads;

use super::gate::{Gate, locked};
use super::grain::Grain;
use crate::error::{Error, attempt_before_fallback};
use crate::shape::Shape;
use crate::sweep::budget::Budget;
use crate::sweep::calls::{Body, State, Worker};
use crate::sweep::stint::{Outcome, Sweep};
use crate::table::Table;
use crate::table::array::ArrayTable;

/// Cells differ in cost, so each thread takes several parts of a layer as it gets to them.
const PARTS_PER_THREAD: usize = 16;

pub(super) struct Crew<'a, S: Shape, V: Clone> {
    pub(super) lead: &'a Worker<'a, S, V>,
    body: &'a (dyn Body<S, V> + Sync),
    helpers: Vec<Helper<S, V>>,
    gate: Gate,
    pub(super) grain: Grain,
    latest_work: Duration,
}

/// A table and a state serve one thread at a time.
struct Helper<S: Shape, V> {
    table: ArrayTable<S, V>,
    state: State<S::Key>,
}

impl<S: Shape<Key: Send>, V: Clone + Send + Sync> Sweep<'_, S, V> {
    pub(super) fn with_crew(
        &mut self,
        body: &(dyn Body<S, V> + Sync),
        work: impl FnOnce(&mut Self, &mut Crew<'_, S, V>) -> Outcome,
    ) -> Outcome {
        let (lead @ &Worker { table, state, .. }, grain) = (self.worker, Grain::current());
        let cells = table.shape.cells();
        let threads = if cells < grain.fewest_cells { 1 } else { current_num_threads() };
        let helper = |_| {
            let (share, is_debug) =
                (cells.min(self.quota()) / threads, table.site().origin.is_debug);
            let budget = Budget::for_cells(share, state.budget.is_limited, is_debug);
            let state = State::new(cells, budget, state.frontier, state.sampler.rigour.get());
            Helper { table: table.empty_like(), state }
        };
        let helpers = (1..threads).map(helper).collect();
        let (gate, latest_work) = self.cursor.take_scratch().unwrap_or_default();
        let mut crew = Crew { lead, body, helpers, gate, grain, latest_work };
        let outcome = work(self, &mut crew);
        self.cursor.leave_scratch((std::mem::take(&mut crew.gate), crew.latest_work));
        outcome
    }
}

impl<S: Shape<Key: Send>, V: Clone + Send + Sync> Crew<'_, S, V> {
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
            return fill(self.lead, 0, layer);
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
            timed(self.lead, 0, layer)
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
        let body = self.body;
        let drain = |worker: &Worker<'_, S, V>| {
            std::iter::from_fn(|| locked(&jobs).next()).all(|job| work(worker, job))
        };
        // A failure is raised again below, where the thread that waits for one can see it.
        let guarded = |work: &dyn Fn() -> bool| match attempt_before_fallback(work) {
            Ok(true) => {}
            worse => *locked(&outcome) = worse,
        };
        let Worker { shape, level, placeholder, anchor, .. } = *self.lead;
        let (count, idle) = (self.helpers.len(), Mutex::new(self.helpers.iter_mut()));
        let help = &|| {
            let Some(Helper { table, state }) = locked(&idle).next() else { return };
            let worker = Worker { shape, table, body, state, placeholder, level, anchor };
            guarded(&|| table.with_room_to_sweep(|| drain(&worker)));
        };
        self.gate.alongside(count, help, || guarded(&|| drain(self.lead)));
        let outcome = locked(&outcome).clone();
        outcome.unwrap_or_else(|error| self.lead.table.site().fail_with(error))
    }
}

/// Hands what the helpers met to the calling thread, which writes the note.
impl<S: Shape, V: Clone> Drop for Crew<'_, S, V> {
    fn drop(&mut self) {
        self.helpers.iter().for_each(|helper| self.lead.state.clues.absorb(&helper.state.clues));
    }
}

/// Without the feature it keeps an expansion well typed, so that its only error is the real one.
#[cfg(not(feature = "parallel"))]
fn current_num_threads() -> usize {
    1
}
