//! Calls reach back at most `BACK` layers of the outermost key: holds just those.
//!
//! A poisoned cell is marked, and the sweep goes on without it: cells at the edge of a layer often read
//! past the ranges, though the outermost call reaches none of them.

pub(in crate::sweep) mod paths;
pub(in crate::sweep) mod reader;
mod shifted;

use std::ops::Range;

use self::paths::{Loops, NextLayer, Part, loops_of};
use self::reader::{Layers, Marked};
use super::plan::LayerPlan;
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, NoCells};
use crate::sweep::program::Copies;
use crate::sweep::stint::{Outcome, Sweep};

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    pub fn layers<
        F,
        D,
        const BACK: usize,
        const OWN: bool,
        const UNWINDS: bool,
        const STRAYS: bool,
        const SHIFTS: bool,
    >(
        &mut self,
        _: LayerPlan<BACK, OWN, UNWINDS, STRAYS, SHIFTS>,
        copies: &Copies<F, D>,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome
    where
        D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
    {
        let loops =
            loops_of::<S, V, D, BACK, OWN, UNWINDS, STRAYS, SHIFTS>(&body, &copies.on_demand);
        self.layer_by_layer::<BACK, OWN, UNWINDS, SHIFTS>(&loops)
    }

    /// For a body that no instructions would vectorise, which then needs only two loops.
    pub fn scalar_layers<F, D, const BACK: usize, const OWN: bool, const UNWINDS: bool>(
        &mut self,
        _: LayerPlan<BACK, OWN, UNWINDS, false, false>,
        _: &Copies<F, D>,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        let (worker, policy) = (self.worker, &self.worker.state.policy);
        self.roll(OWN, |next: &NextLayer<'_, V, BACK>, part| {
            let fill = &|cells: &mut Range<usize>, Part { offset, out, marks }: Part<'_, V>| {
                if policy.allows_fast()
                    && next.layer >= BACK
                    && next.is_unpoisoned()
                    && marks.is_empty()
                {
                    let part = Part { offset, out, marks };
                    worker.until_poisoned(|| {
                        next.cell_by_cell::<S, D, OWN, false>(worker, &body, cells, part);
                    });
                    if cells.start < cells.end {
                        policy.note_miss();
                    }
                }
                next.cell_by_cell::<S, D, OWN, true>(
                    worker,
                    &body,
                    cells,
                    Part { offset, out, marks },
                );
            };
            Outcome::done_if(next.slowly::<S, OWN>(worker, fill, part)).into()
        })
    }

    #[inline(never)]
    fn layer_by_layer<
        const BACK: usize,
        const OWN: bool,
        const UNWINDS: bool,
        const SHIFTS: bool,
    >(
        &mut self,
        loops: &Loops<'_, S, V, BACK>,
    ) -> Outcome {
        let worker = self.worker;
        self.roll(OWN, |next, part| {
            Outcome::done_if(next.fill_part::<S, OWN, UNWINDS, SHIFTS>(worker, loops, part)).into()
        })
    }

    /// Has `fill` compute this stint's part of each layer in turn. If it returns `None`, it wants that part again in the next.
    #[inline(always)]
    pub(in crate::sweep) fn roll<const BACK: usize>(
        &mut self,
        reads_own_layer: bool,
        mut fill: impl FnMut(&NextLayer<'_, V, BACK>, Part<'_, V>) -> Option<Outcome>,
    ) -> Outcome {
        let (shape, until) = (self.worker.shape, self.cells().end);
        // Of the goal's own layer, a plain call needs no other cell.
        let first_needed =
            if self.is_plain_call() && !reads_own_layer { self.cursor.end - 1 } else { 0 };
        let mut turns = self.cursor.ring.turns::<BACK>();
        while self.cursor.next < until {
            let (newest, earlier) = (&mut *turns.newest, &turns.earlier);
            let layer = self.cursor.layer;
            let (start, len) = (shape.layer_start(layer), shape.layer_len(layer));
            let first = if first_needed < start + len {
                self.cursor.next.max(first_needed)
            } else {
                self.cursor.next
            };
            let part = first - start..len.min(until - start);
            if !self.worker.pad_gradually(&mut newest.values, len, self.pace) {
                break;
            }
            let held = std::array::from_fn(|back| Marked {
                values: &earlier[back].values[..earlier[back].known.end],
                marks: &earlier[back].marks,
            });
            // A part that needs nothing of the cells before it has marks of its own.
            let (skipped, mut own_marks) =
                (if reads_own_layer { 0 } else { part.start }, Vec::new());
            let marks = if skipped > 0 { &mut own_marks } else { &mut newest.marks };
            let out = &mut newest.values[skipped..part.end];
            match fill(&NextLayer { layer, earlier: held }, Part { offset: part.start, out, marks })
            {
                Some(Outcome::Done) => {}
                other => return other.unwrap_or(Outcome::Done),
            }
            if !(newest.marks.is_empty() && own_marks.is_empty()) {
                newest.marks.resize(part.end - own_marks.len(), 0);
                newest.marks.append(&mut own_marks);
                if part.end == len && !newest.marks.contains(&0) {
                    return Outcome::Failed;
                }
            }
            let known =
                if newest.known.is_empty() { part.start } else { newest.known.start }..part.end;
            (newest.base, newest.known, self.cursor.next) = (start, known, start + part.end);
            newest.offer(part.clone(), self.sink);
            if part.end == len {
                turns.turn();
                self.cursor.layer += 1;
            }
        }
        Outcome::Done
    }
}
