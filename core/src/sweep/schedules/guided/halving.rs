//! Layers, by divide and conquer. No cell reads its own layer, so a row can be filled in any order.
//! Its middle cell goes first, and that one's winner bounds both halves. Each level of halves looks at
//! every candidate about once, so a row of `n` takes `n log n` terms.

use super::{GuidedReader, list_row, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::{Bounds, Guide, UNBOUNDED};
use crate::shape::Shape;
use crate::sweep::recovery::Calls;
use crate::sweep::run::{Run, Sweep, Worker};
use crate::sweep::schedules::layers::passes::{NextLayer, Part};
use crate::sweep::schedules::layers::reader::{Layers, Marked};

pub(crate) type HalvingReader<'a, S, V, D, const BACK: usize> =
    GuidedReader<'a, Layers<'a, S, V, D, BACK, false>>;

/// Cells of a row that are yet to be filled, and the bounds of their winners.
pub(crate) struct RowPart<'a, V, const MARKERS: usize> {
    /// The place of the first in its row.
    start: usize,
    out: &'a mut [V],
    bounds: [Bounds; MARKERS],
}

/// What one thread fills parts of a row with.
pub(crate) struct Halver<'a, S: Shape, V, const BACK: usize> {
    pub(crate) worker: &'a Worker<'a, S, V>,
    pub(crate) next: &'a NextLayer<'a, V, BACK>,
    pub(crate) keys: &'a [S::Key],
    /// The places in the row of the cells that are lost.
    pub(crate) lost: Vec<usize>,
}

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    pub fn by_halving<const BACK: usize, const MARKERS: usize>(
        &self,
        body: impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
    ) {
        self.run.each_row::<BACK, MARKERS>(|halver, row| halver.fill_halves(&body, row));
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    /// `fill` returns `None` if the sweep may not go on.
    #[inline(always)]
    pub(crate) fn each_row<const BACK: usize, const MARKERS: usize>(
        &self,
        mut fill: impl FnMut(&mut Halver<'_, S, V, BACK>, RowPart<'_, V, MARKERS>) -> Option<()>,
    ) {
        let (worker, mut keys) = (&self.worker, Vec::new());
        self.roll(false, |next, Part { offset, out, marks }| {
            let (first, mut done) = (worker.shape.layer_start(next.layer) + offset, 0);
            while done < out.len() {
                list_row(worker.shape, first + done..first + out.len(), &mut keys);
                let halver = &mut Halver { worker, next, keys: &keys, lost: Vec::new() };
                let row = &mut out[done..done + keys.len()];
                if fill(halver, RowPart { start: 0, out: row, bounds: [UNBOUNDED; MARKERS] }).is_none() {
                    return false;
                }
                for at in &halver.lost {
                    marks.resize(out.len(), 0);
                    marks[done + at] = 1;
                }
                done += keys.len();
            }
            true
        });
    }
}

impl<S: Shape, V: Clone, const BACK: usize> Halver<'_, S, V, BACK> {
    /// `None` if the sweep may not go on.
    #[inline(never)]
    pub(crate) fn fill_halves<D, const MARKERS: usize>(
        &mut self,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        mut part: RowPart<'_, V, MARKERS>,
    ) -> Option<()> {
        while !part.out.is_empty() {
            let [before, after] = self.halve(body, part)?;
            if !before.out.is_empty() {
                self.fill_halves(body, before)?;
            }
            part = after;
        }
        Some(())
    }

    /// Fills cells from the middle on, until one has a winner. Returns the parts that are left.
    #[inline(always)]
    pub(crate) fn halve<'p, D, const MARKERS: usize>(
        &mut self,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        RowPart { start, out, bounds }: RowPart<'p, V, MARKERS>,
    ) -> Option<[RowPart<'p, V, MARKERS>; 2]> {
        let (Worker { shape, recovery, .. }, earlier) = (self.worker, &self.next.earlier);
        let (before, mut rest) = out.split_at_mut(out.len() / 2);
        let (mut at, guides) = (start + before.len(), &new_guides::<MARKERS>());
        let winners = || guides.iter().map(|guide: &Guide| guide.winner.get());
        while !rest.is_empty() && winners().all(|winner| winner.is_none()) {
            for (guide, &bounds) in guides.iter().zip(&bounds) {
                guide.direct(bounds, None, false);
            }
            let (key, mut value) = (&self.keys[at], None);
            recovery.until_lost(
                #[inline(always)]
                || {
                    let reader =
                        Layers { shape: *shape, key: S::copy(key), earlier, own: Marked::NONE, base_case: None };
                    let reader = GuidedReader { reader, guides };
                    value = recovery.careful().result_of(body, reader, S::copy(key));
                },
            );
            if let Some(value) = value {
                rest[0] = value;
            } else {
                self.lost.push(at);
                recovery.may_go_on().then_some(())?;
            }
            #[cfg(not(bundled))]
            self.worker.pace.spend(1);
            (at, rest) = (at + 1, &mut rest[1..]);
        }
        let (mut below, mut above) = (bounds, bounds);
        for (marker, winner) in winners().enumerate() {
            below[marker].1 = winner.unwrap_or(below[marker].1);
            above[marker].0 = winner.unwrap_or(above[marker].0);
        }
        Some([
            RowPart { start, out: before, bounds: below },
            RowPart { start: at, out: rest, bounds: above },
        ])
    }
}
