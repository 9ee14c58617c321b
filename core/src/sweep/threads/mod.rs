//! `parallel`: hands the parts of a schedule's work to several threads. The schedules know nothing of it.

mod crew;
mod gate;
mod grain;

use std::sync::Mutex;

use self::gate::locked;
use super::calls::{Body, Calls, NoCells, Worker};
use super::program::Copies;
use super::schedules::guided::halving::{HalvingReader, RowPart};
use super::schedules::guided::key_in_row;
use super::schedules::layers::paths::{Part, loops_of};
use super::schedules::layers::reader::Layers;
use super::schedules::nested_loops::EarlierCells;
use super::schedules::plan::{HalvingPlan, LayerPlan, WavefrontPlan};
use super::schedules::stencil::front::{Front, by_vectors};
use super::schedules::stencil::wavefront::{CELLS_IN_VECTORS, cached_width};
use super::sink::Sink;
use super::stint::{Outcome, Sweep};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::Planar;
use crate::table::array::ArrayTable;
use crate::table::recur::TopDown;

/// Each doubling of these is one more level of halves that a single thread fills.
const HALVES_PER_THREAD: usize = 2;

const STRIPS_PER_THREAD: usize = 8;

impl<S: Shape<Key: Send>, V: Clone + Send + Sync> Sweep<'_, S, V> {
    /// [`Sweep::layers`], where no cell reads its own layer.
    pub fn layers_in_parallel<
        F,
        D,
        const BACK: usize,
        const UNWINDS: bool,
        const STRAYS: bool,
        const SHIFTS: bool,
    >(
        &mut self,
        _: LayerPlan<BACK, false, UNWINDS, STRAYS, SHIFTS>,
        copies: &Copies<F, D>,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, false>>, Caller<'_>, S::Key) -> V
        + Sync,
    ) -> Outcome
    where
        F: TopDown<ArrayTable<S, V>> + Sync,
        D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V + Sync,
    {
        let loops =
            &loops_of::<S, V, D, BACK, false, UNWINDS, STRAYS, SHIFTS>(&body, &copies.on_demand);
        self.with_crew(copies, |sweep, crew| {
            sweep.roll(false, |next, Part { offset, out, marks }| {
                let (len, all_marks) = (out.len(), Mutex::new(marks));
                let goes_on = crew.split(out, |worker, at, out| {
                    let marks = &mut Vec::new();
                    let part = Part { offset: offset + at, out, marks };
                    let goes_on = next.fill_part::<S, false, UNWINDS, SHIFTS>(worker, loops, part);
                    if !marks.is_empty() {
                        let mut all_marks = locked(&all_marks);
                        all_marks.resize(len, 0);
                        all_marks[at..][..marks.len()].copy_from_slice(marks);
                    }
                    goes_on
                });
                Some(Outcome::done_if(goes_on))
            })
        })
    }

    /// [`Sweep::by_halving`]. The calling thread halves a row until there are parts enough to share.
    pub fn by_halving_in_parallel<F, D, const BACK: usize, const MARKERS: usize>(
        &mut self,
        _: HalvingPlan<BACK, MARKERS>,
        copies: &Copies<F, D>,
        body: impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V
        + Sync,
    ) -> Outcome
    where
        Copies<F, D>: Body<S, V> + Sync,
    {
        self.with_crew(copies, |sweep, crew| {
            sweep.each_row::<BACK, MARKERS>(|next, row, levels| {
                let len = row.out.len();
                let is_shared = crew.threads() > 1 && len >= crew.grain.shortest_halved;
                let level = if is_shared {
                    len.div_ceil(crew.threads() * HALVES_PER_THREAD).ilog2()
                } else {
                    0
                };
                let goes_on =
                    crew.lead.halve(next, &body, row, level.max(levels.start)..levels.end);
                if !goes_on || level <= levels.start {
                    return goes_on;
                }
                let RowPart { first, out, fences, bounds, poisoned } = row;
                let (poisoned, mut before) = (Mutex::new(poisoned), *bounds);
                let parts = out.chunks_mut(1 << level).zip(fences.chunks_mut(1 << level));
                let mut next_key = S::copy(first);
                let parts = parts.map(move |(out, fences)| {
                    let after = fences.get((1 << level) - 1).copied().flatten().unwrap_or(*bounds);
                    let bounds = std::array::from_fn(|at| (before[at].0, after[at].1));
                    let first = S::copy(&next_key);
                    (before, next_key) = (after, key_in_row::<S>(&first, out.len()));
                    RowPart { first, out, fences, bounds, poisoned: Vec::new() }
                });
                crew.share(parts.enumerate(), |worker, (number, mut part)| {
                    let goes_on =
                        worker.halve(next, &body, &mut part, levels.start..level.min(levels.end));
                    locked(&poisoned).extend(part.poisoned.iter().map(|at| (number << level) + at));
                    goes_on
                })
            })
        })
    }

    /// [`Sweep::nested_loops`], where no cell reads its own layer.
    pub fn nested_loops_in_parallel(
        &mut self,
        copies: &(impl Body<S, V> + Sync),
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V + Sync,
    ) -> Outcome {
        self.with_crew(copies, |sweep, crew| {
            let Some(mut cells) = sweep.begin_holding_all() else { return Outcome::Done };
            let (shape, values) = (sweep.worker.shape, &mut sweep.cursor.ring.single.values);
            while !cells.is_empty() {
                let layer = shape.layer_of(cells.start);
                let (start, end) =
                    (shape.layer_start(layer), cells.end.min(shape.layer_start(layer + 1)));
                let (finished, rest) = values[..end].split_at_mut(cells.start);
                let fill = |worker: &Worker<'_, S, V>, at, part: &mut [V]| {
                    worker.fill_independent(&finished[..start], cells.start + at, part, &body)
                };
                if !crew.split(rest, fill) {
                    break;
                }
                cells.start = end;
            }
            sweep.end_holding_all(cells.start, cells.is_empty())
        })
    }

    /// [`Sweep::wavefront`], on several strips at once.
    pub fn wavefront_in_parallel<const DEPTH: usize>(
        &mut self,
        plan: WavefrontPlan<V, DEPTH>,
        copies: &(impl Body<S, V> + Sync),
        fill: impl Fn(Front<'_, S, V, DEPTH>) + Sync,
    ) -> Outcome
    where
        S: Planar,
    {
        // A sink that takes every cell needs them in order.
        let may_share = !S::RAGGED && !self.sink.wants_all();
        let share = |sweep: &mut Self, crew: &mut crew::Crew<'_, S, V>| {
            let (area, grain, threads) = (sweep.area(), crew.grain, crew.threads());
            if threads == 1 || area.xs.len().min(area.width) < 2 * grain.narrowest_strip {
                return Outcome::Declined;
            } else if sweep.cursor.wavefront.is_none() {
                let width = (area.width.div_ceil(threads * STRIPS_PER_THREAD))
                    .next_multiple_of(CELLS_IN_VECTORS)
                    .min(cached_width::<V, DEPTH>())
                    .clamp(grain.narrowest_strip, grain.widest_strip);
                let is_laid_out = sweep.lay_out_strips(&plan, Some((width, grain.fronts_per_tile)));
                return if is_laid_out { Outcome::Done } else { Outcome::Declined };
            }
            let extend = &by_vectors::<S, V, DEPTH, true>(&fill);
            sweep.drive_strips(plan.columns_back, usize::MAX, &mut |stage, strips, sink| {
                let (wanted, mut sink) = (stage.column_of(sink.wanted().start), Some(sink));
                let jobs = strips
                    .iter_mut()
                    .map(|strip| (sink.take_if(|_| strip.ys.contains(&wanted)), strip));
                crew.share(jobs, |worker, (sink, strip)| {
                    stage.fill(worker, strip, sink.unwrap_or(&mut Sink::Nothing), extend)
                })
            })
        };
        let shared = if may_share { self.with_crew(copies, share) } else { Outcome::Declined };
        // By value: a call through `&F` is not inlined, and would leave the loop scalar.
        shared.if_declined(|| self.wavefront(plan, fill))
    }
}

/// Without the cargo feature, the one error of a function with `parallel`.
#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "parallel"))]
macro_rules! __require_parallel {
    () => {
        ::std::compile_error!("`parallel` needs memo-dp's cargo feature: write `features = [\"parallel\"]` in Cargo.toml")
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "parallel")]
macro_rules! __require_parallel {
    () => {};
}
