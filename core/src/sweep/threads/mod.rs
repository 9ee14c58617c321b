//! `parallel`: hands the parts of a schedule's work to several threads. The schedules know nothing of it.

mod crew;
mod gate;
pub(crate) mod grain;
mod rounds;

use std::sync::Mutex;

use self::crew::Crew;
use self::gate::locked;
use self::rounds::share_strips;
use super::fronts::buffers::by_vectors;
use super::fronts::fill::Front;
use super::recovery::{Calls, NoCells, TopDown};
use super::run::{Sweep, Worker};
use super::schedules::guided::halving::{HalvingReader, RowPart};
use super::schedules::guided::key_in_row;
use super::schedules::layers::passes::{Part, passes_of};
use super::schedules::layers::reader::Layers;
use super::schedules::nested_loops::EarlierCells;
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::Planar;

/// Each doubling of these is one more level of halves that a single thread fills.
const HALVES_PER_THREAD: usize = 2;

impl<S: Shape, V: Clone + Send + Sync, F: Sync, D: Sync> Sweep<'_, S, V, F, D>
where
    S::Key: Send,
    F: TopDown<S, V>,
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    /// [`Sweep::layers`], where no cell reads its own layer.
    pub fn layers_in_parallel<const BACK: usize, const DIRECT: bool, const STRAY: bool>(
        &self,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, false>>, Caller<'_>, S::Key) -> V
        + Sync,
    ) {
        let mut crew = Crew::new(self.run, self.copies);
        let passes = &passes_of::<S, V, D, BACK, false, DIRECT, STRAY>(&body, &self.copies.detour);
        self.run.roll(false, |next, part| {
            self.run.worker.fill_in_stints(part, false, |Part { offset, out, marks }| {
                let (len, all_marks) = (out.len(), Mutex::new(marks));
                crew.split(out, |worker, at, out| {
                    let marks = &mut Vec::new();
                    let part = Part { offset: offset + at, out, marks };
                    let goes_on = next.fill_part::<S, false, DIRECT>(worker, passes, part);
                    if !marks.is_empty() {
                        let mut all_marks = locked(&all_marks);
                        all_marks.resize(len, 0);
                        all_marks[at..][..marks.len()].copy_from_slice(marks);
                    }
                    goes_on
                })
            })
        });
    }

    /// [`Sweep::by_halving`]. The calling thread halves a row until there are parts enough to share.
    pub fn by_halving_in_parallel<const BACK: usize, const MARKERS: usize>(
        &self,
        body: impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V
        + Sync,
    ) {
        let mut crew = Crew::new(self.run, self.copies);
        self.run.each_row::<BACK, MARKERS>(|next, row| {
            let (lead, len) = (&self.run.worker, row.out.len());
            if crew.threads() == 1 || len < crew.grain.shortest_halved {
                return lead.halve(next, &body, row, 0..usize::BITS);
            }
            let level = len.div_ceil(crew.threads() * HALVES_PER_THREAD).ilog2();
            if !lead.halve(next, &body, row, level..usize::BITS) {
                return false;
            }
            let RowPart { first, out, fences, bounds, lost } = row;
            let (lost, mut before) = (Mutex::new(lost), *bounds);
            let chunks = out.chunks_mut(1 << level).zip(fences.chunks_mut(1 << level));
            let mut next_key = S::copy(first);
            let parts = chunks.map(move |(out, fences)| {
                let after = fences.get((1 << level) - 1).copied().flatten().unwrap_or(*bounds);
                let bounds = std::array::from_fn(|at| (before[at].0, after[at].1));
                let first = S::copy(&next_key);
                (before, next_key) = (after, key_in_row::<S>(&first, out.len()));
                RowPart { first, out, fences, bounds, lost: Vec::new() }
            });
            crew.share(parts.enumerate(), |worker, (number, mut part)| {
                let goes_on = worker.halve(next, &body, &mut part, 0..level);
                locked(&lost).extend(part.lost.iter().map(|at| (number << level) + at));
                goes_on
            })
        });
    }

    /// [`Sweep::nested_loops`], where no cell reads its own layer.
    pub fn nested_loops_in_parallel(
        &self,
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V + Sync,
    ) {
        let (shape, mut crew) = (&self.run.table.shape, Crew::new(self.run, self.copies));
        let mut values = self.run.padded(self.run.retainer(0).wanted.end);
        for layer in 0..=shape.layer_of(values.len() - 1) {
            let start = shape.layer_start(layer);
            let (finished, rest) = values.split_at_mut(start);
            let len = rest.len().min(shape.layer_len(layer));
            let fill = |worker: &Worker<'_, S, V>, at, part: &mut [V]| {
                worker.fill_independent(finished, start + at, part, &body)
            };
            if !crew.split(&mut rest[..len], fill) {
                return;
            }
        }
        self.run.offer_all(values);
    }

    /// [`Sweep::diagonals`], on several strips at once.
    pub fn diagonals_in_parallel<const DEPTH: usize>(
        &self,
        border: usize,
        fill: impl Fn(Front<'_, S, V, DEPTH>) + Sync,
    ) where
        S: Planar,
    {
        if !share_strips(self.run, self.copies, border, &by_vectors::<S, V, DEPTH, true>(&fill)) {
            // By value: a call through `&F` is not inlined, and would leave the loop scalar.
            self.diagonals(border, fill);
        }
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
