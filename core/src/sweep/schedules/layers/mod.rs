//! Calls reach back at most `BACK` layers of the outermost key: holds just those.
//!
//! A lost cell is *marked*, and the sweep goes on without it: cells at the edge of a layer often read
//! past the ranges, though the outermost call reaches none of them.

pub(crate) mod passes;
pub(crate) mod reader;

use std::mem::swap;
use std::ops::Range;

use self::passes::{NextLayer, Part, Passes, passes_of};
use self::reader::{Layers, Mark, Marked};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::recovery::{Calls, NoCells};
use crate::sweep::run::{Run, Sweep, Worker};

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D>
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    pub fn layers<const BACK: usize, const OWN: bool, const DIRECT: bool, const STRAY: bool>(
        &self,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) {
        let passes = passes_of::<S, V, D, BACK, OWN, DIRECT, STRAY>(&body, &self.copies.detour);
        self.run.layer_by_layer::<BACK, OWN, DIRECT>(&passes);
    }

    /// For a body that no instructions would vectorise, which then needs only two passes.
    pub fn scalar_layers<const BACK: usize, const OWN: bool>(
        &self,
        body: impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    ) {
        let worker = &self.run.worker;
        self.run.roll(OWN, |next, part| {
            let pass = &|cells: &mut Range<usize>, Part { offset, out, marks }: Part<'_, V>| {
                if next.may_be_hurried(worker) && marks.is_empty() {
                    let part = Part { offset, out, marks };
                    worker.recovery.until_lost(|| {
                        _ = next.cell_by_cell::<S, D, OWN, false>(worker, &body, cells, part);
                    });
                    worker.recovery.budget.care.set((cells.start < cells.end).into());
                }
                next.cell_by_cell::<S, D, OWN, true>(
                    worker,
                    &body,
                    cells,
                    Part { offset, out, marks },
                );
            };
            worker.fill_in_stints(part, OWN, |part| next.carefully::<S, OWN>(worker, pass, part))
        });
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    #[inline(never)]
    fn layer_by_layer<const BACK: usize, const OWN: bool, const DIRECT: bool>(
        &self,
        passes: &Passes<'_, S, V, BACK>,
    ) {
        self.roll(OWN, |next, part| {
            let fill =
                |part: Part<'_, V>| next.fill_part::<S, OWN, DIRECT>(&self.worker, passes, part);
            self.worker.fill_in_stints(part, OWN, fill)
        });
    }

    /// Has `fill` compute each layer in turn, in buffers that take turns, for as long as it returns true.
    #[inline(always)]
    pub(crate) fn roll<const BACK: usize>(
        &self,
        reads_own_layer: bool,
        mut fill: impl FnMut(&NextLayer<'_, V, BACK>, Part<'_, V>) -> bool,
    ) {
        let shape = self.worker.shape;
        let mut buffers: [(Vec<V>, Vec<Mark>); BACK] = std::array::from_fn(|_| Default::default());
        let mut newest = (Vec::new(), Vec::new());
        self.in_legs(BACK, &mut |retainer| {
            let (first, wanted) = (retainer.first_layer, retainer.wanted.clone());
            for (layer, (values, marks)) in (0..first).rev().zip(&mut buffers) {
                self.pad(values, shape.layer_len(layer));
                *marks = restore_layer(values, retainer.earlier_in(shape, layer));
            }
            for layer in first..shape.layer_count() {
                let ((values, marks), start) = (&mut newest, shape.layer_start(layer));
                self.pad(values, shape.layer_len(layer));
                marks.clear();
                let is_last = start + values.len() >= wanted.end;
                let offset = if is_last && !reads_own_layer {
                    wanted.start.saturating_sub(start)
                } else {
                    0
                };
                let len = values.len().min(wanted.end - start);
                let earlier = std::array::from_fn(|back| Marked {
                    values: &buffers[back].0,
                    marks: &buffers[back].1,
                });
                let next = &NextLayer { layer, earlier };
                let part = Part { offset, out: &mut values[offset..len], marks };
                let goes_on = fill(next, part);
                let out = &values[offset..len];
                if !goes_on || !marks.is_empty() && !marks.contains(&0) {
                    return false;
                } else if marks.is_empty() {
                    retainer.offer(start + offset, out);
                } else if start + len > wanted.start {
                    retainer.offer_unmarked(start + offset, out, marks);
                }
                if is_last {
                    break;
                }
                for buffer in &mut buffers {
                    swap(buffer, &mut newest);
                }
            }
            true
        });
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Cuts a layer into the parts that a watcher needs, and joins their marks.
    #[inline(always)]
    pub(crate) fn fill_in_stints(
        &self,
        Part { offset, out, marks }: Part<'_, V>,
        reads_own_layer: bool,
        mut fill: impl FnMut(Part<'_, V>) -> bool,
    ) -> bool {
        self.in_stints(0..out.len(), |stint| {
            let (is_apart, mut more) = (stint.start > 0 && !reads_own_layer, Vec::new());
            let (first, own) = if is_apart { (stint.start, &mut more) } else { (0, &mut *marks) };
            let goes_on = fill(Part {
                offset: offset + stint.start,
                out: &mut out[first..stint.end],
                marks: own,
            });
            if !(marks.is_empty() && more.is_empty()) {
                marks.resize(stint.end - more.len(), 0);
                marks.append(&mut more);
            }
            goes_on
        })
    }
}

/// Puts `stretches` in their places among `values`, and returns the marks for the rest.
fn restore_layer<'a, V: Clone + 'a>(
    values: &mut [V],
    stretches: impl Iterator<Item = (usize, &'a [V])>,
) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (at, stretch) in stretches {
        values[at..][..stretch.len()].clone_from_slice(stretch);
        if stretch.len() == values.len() {
            return marks;
        }
        marks.resize(at, 1);
        marks.resize(at + stretch.len(), 0);
    }
    marks.resize(values.len(), 1);
    marks
}
