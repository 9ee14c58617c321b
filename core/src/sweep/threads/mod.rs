//! `parallel`: hands the parts of a schedule's work to several threads. The schedules know nothing of it.

mod crew;
pub(crate) mod grain;

use std::mem::{replace, take};
use std::sync::Mutex;

use self::crew::{Crew, locked};
use super::fronts::buffers::by_vectors;
use super::fronts::fill::Front;
use super::fronts::strips::Diagonals;
use super::recovery::{Calls, NoCells};
use super::run::{Sweep, Worker};
use super::schedules::layers::passes::{Part, passes_of};
use super::schedules::layers::reader::Layers;
use super::schedules::nested_loops::EarlierCells;
use super::schedules::stencil::{CELLS_IN_VECTORS, cached_width};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::Planar;
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

const STRIPS_PER_THREAD: usize = 8;

impl<S: Shape, V: Clone + Send + Sync, F: Sync, D: Sync> Sweep<'_, S, V, F, D>
where
    S::Key: Send,
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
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
        self.run.roll(false, |next, Part { offset, out, marks }| {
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
        });
    }

    /// [`Sweep::nested_loops`], where no cell reads its own layer.
    pub fn nested_loops_in_parallel(
        &self,
        body: impl Fn(&Calls<'_, S, V, EarlierCells<'_, S, V>>, Caller<'_>, S::Key) -> V + Sync,
    ) {
        let (shape, retainer, mut crew) = (
            &self.run.table.shape,
            self.run.retainer(usize::MAX),
            Crew::new(self.run, self.copies),
        );
        let mut values = self.run.padded(retainer.wanted.end);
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
            retainer.offer(start, &rest[..len]);
        }
    }

    /// [`Sweep::diagonals`], with each strip's fronts cut into runs. A run needs only the one before it
    /// and the one beside it, so run `r` of strip 0, run `r - 1` of strip 1 and so on make a *round*,
    /// and need nothing of each other.
    pub fn diagonals_in_parallel<const DEPTH: usize>(
        &self,
        border: usize,
        fill: impl Fn(Front<'_, S, V, DEPTH>) + Sync,
    ) where
        S: Planar,
    {
        let mut crew = Crew::new(self.run, self.copies);
        let (grain, retainer) = (crew.grain, self.run.retainer(0));
        let is_shared = |diagonals: &Diagonals<'_, S>| {
            diagonals.xs.len().min(diagonals.width) >= 2 * grain.narrowest_strip
        };
        let diagonals =
            (crew.threads() > 1 && !S::RAGGED).then(|| self.run.diagonals_to_root(border));
        let Some(diagonals) = diagonals.flatten().filter(is_shared) else {
            return self.diagonals(border, fill);
        };
        let strip_width = (diagonals.width.div_ceil(crew.threads() * STRIPS_PER_THREAD))
            .next_multiple_of(CELLS_IN_VECTORS)
            .min(cached_width::<V, DEPTH>())
            .clamp(grain.narrowest_strip, grain.widest_strip)
            .max(border);
        let starts = (0..diagonals.width).step_by(strip_width);
        let mut rooms: Vec<_> = starts
            .clone()
            .map(|_| self.run.padded(diagonals.room_for::<DEPTH>(strip_width)))
            .collect();
        let strips = starts
            .zip(&mut rooms)
            .map(|(start, room)| diagonals.strip_at(start..start + strip_width, room));
        let mut strips: Vec<_> = strips.collect();
        for round in 1.. {
            let due = strips.iter_mut().take(round).enumerate().filter_map(|(at, strip)| {
                let until = (round - at) * grain.fronts_per_run;
                (strip.ts.start < until.min(strip.ts.end)).then_some((strip, until))
            });
            if !crew.share(due, |worker, (strip, until)| {
                diagonals.fill_strip(worker, strip, until, &by_vectors::<S, V, DEPTH, true>(&fill))
            }) {
                return;
            }
            let mut sent = Vec::new();
            for strip in &mut strips {
                strip.received = replace(&mut sent, take(&mut strip.to_send));
            }
            if let Some(last) = strips.last().filter(|strip| strip.ts.is_empty()) {
                return retainer.keep_cell(retainer.wanted.start, last.corner());
            }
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
