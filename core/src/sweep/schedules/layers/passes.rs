//! The ways to fill a layer, from the fastest to the one that can answer any read.

use std::ops::Range;

use super::reader::{Layers, Mark, Marked};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::recovery::{Calls, NoCells};
use crate::sweep::run::Worker;

/// A layer to fill, and those before it.
pub(crate) struct NextLayer<'a, V, const BACK: usize> {
    pub(crate) layer: usize,
    pub(crate) earlier: [Marked<'a, V>; BACK],
}

/// Cells of a layer to fill, from `offset` on. With `OWN`, both lists begin with those before.
pub(crate) struct Part<'a, V> {
    pub(crate) offset: usize,
    pub(crate) out: &'a mut [V],
    /// Empty until a cell is lost.
    pub(crate) marks: &'a mut Vec<Mark>,
}

pub(crate) enum Way<'a> {
    Hasty,
    /// Hasty, with base cases run in line.
    WithBaseCases,
    /// That too, and it marks the cells that it loses.
    Marking,
    /// Moves the start of these cells past each one that it fills.
    Careful(&'a mut Range<usize>),
}

/// The loops that hold the body. A hasty one returns what [`NextLayer::hastily`] does, or `None` if
/// it was not compiled for this processor.
pub(crate) type Passes<'a, S, V, const BACK: usize> =
    dyn Fn(&NextLayer<'_, V, BACK>, &Worker<'_, S, V>, Way<'_>, Part<'_, V>) -> Option<bool> + 'a;

/// Without `STRAY`, no read is expected past the ends of a layer.
#[inline(always)]
pub(crate) fn passes_of<
    'a,
    S: Shape,
    V: Clone,
    D,
    const BACK: usize,
    const OWN: bool,
    const DIRECT: bool,
    const STRAY: bool,
>(
    body: &'a impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    detour: &'a D,
) -> impl Fn(&NextLayer<'_, V, BACK>, &Worker<'_, S, V>, Way<'_>, Part<'_, V>) -> Option<bool> + 'a
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    move |next, worker, way, Part { offset, out, marks }| match way {
        Way::Hasty => worker.level.run_loop(
            worker.shape,
            body,
            out,
            (),
            #[inline(always)]
            move |shape, body, out, ()| {
                next.hastily(worker, (shape, body, None), offset, out, None)
            },
        ),
        Way::WithBaseCases if STRAY => worker.level.run_masked(
            (worker.shape, body, detour),
            out,
            &mut [(); 0],
            #[inline(always)]
            move |(shape, body, detour), out, _| {
                next.hastily(worker, (shape, body, Some(detour)), offset, out, None)
            },
        ),
        Way::Marking if STRAY && DIRECT => worker.level.run_masked(
            (worker.shape, body, detour),
            out,
            marks,
            #[inline(always)]
            move |(shape, body, detour), out, marks| {
                next.hastily(worker, (shape, body, Some(detour)), offset, out, Some(marks))
            },
        ),
        Way::WithBaseCases | Way::Marking => None,
        Way::Careful(cells) => Some(next.cell_by_cell::<S, D, OWN, true>(
            worker,
            body,
            cells,
            Part { offset, out, marks },
        )),
    }
}

impl<V: Clone, const BACK: usize> NextLayer<'_, V, BACK> {
    /// Returns whether the sweep may go on. With `DIRECT`, no call of the body stands in a closure.
    #[inline(always)]
    pub(crate) fn fill_part<S: Shape, const OWN: bool, const DIRECT: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        passes: &Passes<'_, S, V, BACK>,
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        let (Worker { shape, recovery, .. }, budget) = (worker, worker.recovery.budget);
        let is_first = shape.layer_start(self.layer) == 0;
        let may_hurry = self.layer >= BACK && !is_first && u32::try_from(out.len()).is_ok();
        let has_lost =
            budget.fuel.is_spent() || self.earlier.iter().any(|layer| !layer.marks.is_empty());
        // A masked pass runs any key that it does not hold, which `strict` forbids.
        let may_mask = may_hurry && !worker.is_small() && !recovery.table.is_strict;
        let mut is_filled = None;
        if may_hurry && !has_lost && budget.care.get() == 0 && (DIRECT || !worker.is_small()) {
            is_filled = Some(false);
            recovery.until_lost(|| {
                is_filled = passes(self, worker, Way::Hasty, Part { offset, out, marks });
            });
            budget.care.set((is_filled == Some(false)).into());
        }
        if may_mask && !has_lost && budget.care.get() == 1 {
            recovery.until_lost(|| {
                is_filled = passes(self, worker, Way::WithBaseCases, Part { offset, out, marks });
            });
            // An unwinding costs too much to risk in each layer.
            budget.care.set(1 + usize::from(!DIRECT && is_filled != Some(true)));
        }
        if DIRECT && may_mask && has_lost {
            let unmarked = self.earlier.iter().filter(|layer| layer.marks.is_empty());
            let zeros = &vec![0; unmarked.map(|layer| layer.values.len()).max().unwrap_or(0)][..];
            let marked = |Marked { values, marks }| Marked {
                values,
                marks: if marks.is_empty() { zeros } else { marks },
            };
            let next = &NextLayer { layer: self.layer, earlier: self.earlier.map(marked) };
            let was_whole = marks.is_empty();
            marks.resize(out.len(), 0);
            let is_whole = passes(next, worker, Way::Marking, Part { offset, out, marks });
            if was_whole && is_whole != Some(false) {
                marks.clear();
            }
            is_filled = Some(is_whole.is_some());
        }
        let careful =
            &|cells: &mut _, part: Part<'_, V>| _ = passes(self, worker, Way::Careful(cells), part);
        is_filled == Some(true)
            || self.carefully::<S, OWN>(worker, careful, Part { offset, out, marks })
    }

    /// Moves the start of `cells` past each one that it fills. Returns whether none was lost. Unless
    /// it is `CAREFUL`, no cell that it reads may be marked.
    #[inline(always)]
    pub(super) fn cell_by_cell<S: Shape, D, const OWN: bool, const CAREFUL: bool>(
        &self,
        Worker { shape, recovery, first_value, .. }: &Worker<'_, S, V>,
        body: &impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
        cells: &mut Range<usize>,
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        with_baseline(
            *shape,
            body,
            out,
            cells,
            #[inline(always)]
            move |shape, body, out, cells| {
                let pass = if CAREFUL { recovery.careful() } else { recovery.hasty(first_value) };
                let (marks, unmarked) = (if CAREFUL { &marks[..] } else { &[] }, &self.unmarked());
                let earlier = if CAREFUL { &self.earlier } else { unmarked };
                shape.visit(
                    self.layer,
                    cells.clone(),
                    #[inline(always)]
                    |at, key| {
                        let own = Marked { values: &out[..if OWN { at } else { 0 }], marks };
                        let reader =
                            Layers { shape, key: S::copy(&key), earlier, own, base_case: None };
                        let Some(value) = pass.result_of(body, reader, key) else { return false };
                        (out[if OWN { at } else { at - offset }], cells.start) = (value, at + 1);
                        true
                    },
                )
            },
        )
    }

    /// Whether a hasty pass that heeds no marks may fill it.
    #[inline]
    pub(crate) fn may_be_hurried<S: Shape>(&self, worker: &Worker<'_, S, V>) -> bool {
        self.is_whole() && self.layer >= BACK && worker.recovery.budget.care.get() == 0
    }

    /// Whether the earlier layers have lost no cell.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.earlier.iter().all(|layer| layer.marks.is_empty())
    }

    #[inline(always)]
    pub(crate) fn unmarked(&self) -> [Marked<'_, V>; BACK] {
        self.earlier.map(|layer| Marked { marks: &[], ..layer })
    }

    /// Returns whether no cell was lost; `None` if the body's data has no item for this layer.
    ///
    /// Given the `detour`, it runs base cases in line. Given `marks`, it makes them, and heeds those
    /// of the earlier layers, which must all have some.
    #[inline(always)]
    fn hastily<S: Shape, D, G, const OWN: bool>(
        &self,
        Worker { first_value, recovery, .. }: &Worker<'_, S, V>,
        (shape, body, detour): (&S, &G, Option<&D>),
        start: usize,
        out: &mut [V],
        marks: Option<&mut [Mark]>,
    ) -> Option<bool>
    where
        G: Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    {
        let (layer, offset, has_marks) = (self.layer, if OWN { 0 } else { start }, marks.is_some());
        let marks = if let Some(marks) = marks { &mut marks[..out.len()] } else { &mut [] };
        let mut held = [Marked::NONE; BACK];
        #[allow(clippy::needless_range_loop)] // This form is unrolled early enough.
        for back in 0..BACK {
            let Marked { values, marks } = self.earlier[back];
            // Cut to a length that the optimiser can relate to the keys' own checks.
            let values = if S::RAGGED { values } else { values.get(..shape.layer_len(layer))? };
            held[back] =
                Marked { values, marks: if has_marks { &marks[..values.len()] } else { &[] } };
        }
        let (filler, earlier) = (V::clone(first_value), &held);
        let (pass, key) = (recovery.hasty(&filler), &shape.first_in_layer(layer)?);
        let reader =
            || Layers { shape, key: S::copy(key), earlier, own: Marked::NONE, base_case: None };
        pass.preview(body, reader, key)?;
        // With no way out, the loop vectorises even where reads cannot be shown to be held. A sum is
        // the only flag that the vectoriser knows, and a wider one would make its vectors shorter.
        let mut losses = 0u32;
        shape.visit(
            layer,
            start..offset + out.len(),
            #[inline(always)]
            |at, key| {
                let finished = if OWN { at } else { 0 };
                let own = Marked {
                    values: &out[..finished],
                    marks: if has_marks { &marks[..finished] } else { &[] },
                };
                let base_case = detour.map(|detour| (pass, detour));
                let reader = Layers { shape, key: S::copy(&key), earlier, own, base_case };
                let (value, is_lost) = pass.run_body(body, reader, key);
                out[at - offset] = value;
                if has_marks {
                    marks[at - offset] = is_lost.into();
                }
                losses += u32::from(is_lost);
                // Without a mark, the next cells would take the filler for a result.
                !(OWN && is_lost && !has_marks)
            },
        );
        Some(losses == 0)
    }

    /// Returns whether the sweep may go on.
    #[inline(always)]
    pub(super) fn carefully<S: Shape, const OWN: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        pass: &impl Fn(&mut Range<usize>, Part<'_, V>),
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        let (layer, earlier, Worker { shape, recovery, .. }) = (self.layer, &self.earlier, worker);
        // Cell 0 is the sweep's first value, and is in place already.
        let first = offset.max((shape.layer_start(layer) == 0).into());
        let mut cells = first..if OWN { 0 } else { offset } + out.len();
        while !cells.is_empty() {
            recovery.until_lost(|| pass(&mut cells, Part { offset, out, marks }));
            if cells.is_empty() {
                break;
            }
            if !recovery.may_go_on() {
                return false;
            }
            // The next cells are likely to read the next keys. Those that would miss too are not
            // run, as each might cost an unwinding.
            marks.resize(out.len(), 0);
            let key = shape.key_at(shape.layer_start(layer) + cells.start);
            let mut next = recovery.budget.missed.take().map(|read| (S::copy(&key), read));
            let reader = Layers::<S, V, (), BACK, OWN> {
                shape,
                key,
                earlier,
                own: Marked::NONE,
                base_case: None,
            };
            for at in cells.by_ref() {
                marks[if OWN { at } else { at - offset }] = 1;
                next =
                    next.and_then(|(key, read)| S::on_in_row(&key, 1).zip(S::on_in_row(&read, 1)));
                if !next.as_ref().is_some_and(|(key, read)| {
                    shape.locate(key).is_some() && reader.cell(read).is_none()
                }) {
                    break;
                }
            }
        }
        true
    }
}
