//! The ways to fill a layer, from the fastest to the one that can answer any read.

use std::ops::Range;

use super::reader::{Layers, Marked};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::calls::{Calls, NoCells, Worker};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::policy::{LayerFacts, Path};
use crate::sweep::sink::Mark;

/// Fewer cells are not worth a second loop.
const SHORTEST_CUT: usize = 64;

/// A layer to fill, and those before it.
pub(in crate::sweep) struct NextLayer<'a, V, const BACK: usize> {
    pub(in crate::sweep) layer: usize,
    pub(in crate::sweep) earlier: [Marked<'a, V>; BACK],
}

/// Cells of a layer to fill, from `offset` on. With `OWN`, both lists begin with those before.
pub(in crate::sweep) struct Part<'a, V> {
    pub(in crate::sweep) offset: usize,
    pub(in crate::sweep) out: &'a mut [V],
    /// Empty until a cell is poisoned.
    pub(in crate::sweep) marks: &'a mut Vec<Mark>,
}

/// The loops that hold the body. The slow one moves the start of its cells past each that it fills. Any other returns
/// what [`NextLayer::at_once`] does, or `None` if it was not compiled for this processor.
pub(in crate::sweep) type Loops<'a, S, V, const BACK: usize> = dyn Fn(
        &NextLayer<'_, V, BACK>,
        &Worker<'_, S, V>,
        Path,
        &mut Range<usize>,
        Part<'_, V>,
    ) -> Option<bool>
    + 'a;

/// Without `STRAYS`, no read is expected past the ends of a layer.
#[inline(always)]
#[allow(clippy::type_complexity)]
pub(in crate::sweep) fn loops_of<
    'a,
    S: Shape,
    V: Clone,
    D,
    const BACK: usize,
    const OWN: bool,
    const UNWINDS: bool,
    const STRAYS: bool,
    const SHIFTS: bool,
>(
    body: &'a impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    on_demand: &'a D,
) -> impl Fn(
    &NextLayer<'_, V, BACK>,
    &Worker<'_, S, V>,
    Path,
    &mut Range<usize>,
    Part<'_, V>,
) -> Option<bool>
+ 'a
where
    D: Fn(&Calls<'_, S, V, NoCells>, Caller<'_>, S::Key) -> V,
{
    move |next, worker, path, cells, Part { offset, out, marks }| match path {
        Path::Fast => worker.level.run_loop(
            worker.shape,
            body,
            out,
            (),
            #[inline(always)]
            move |shape, body, out, ()| {
                next.at_once(worker, (shape, body, None), offset, out, None)
            },
        ),
        Path::InTwoLoops if SHIFTS => worker.level.run_unmasked(
            worker.shape,
            body,
            out,
            #[inline(always)]
            move |shape, body, out, ()| next.in_two_loops(worker, (shape, body), offset, out),
        ),
        Path::WithBaseCases if STRAYS => worker.level.run_masked(
            (worker.shape, body, on_demand),
            out,
            &mut [(); 0],
            #[inline(always)]
            move |(shape, body, on_demand), out, _| {
                next.at_once(worker, (shape, body, Some(on_demand)), offset, out, None)
            },
        ),
        Path::Marking if STRAYS && !UNWINDS => worker.level.run_masked(
            (worker.shape, body, on_demand),
            out,
            marks,
            #[inline(always)]
            move |(shape, body, on_demand), out, marks| {
                next.at_once(worker, (shape, body, Some(on_demand)), offset, out, Some(marks))
            },
        ),
        Path::InTwoLoops | Path::WithBaseCases | Path::Marking => None,
        Path::Slow => {
            next.cell_by_cell::<S, D, OWN, true>(worker, body, cells, Part { offset, out, marks });
            None
        }
    }
}

impl<V: Clone, const BACK: usize> NextLayer<'_, V, BACK> {
    /// Returns whether the sweep may go on.
    #[inline(always)]
    pub(in crate::sweep) fn fill_part<
        S: Shape,
        const OWN: bool,
        const UNWINDS: bool,
        const SHIFTS: bool,
    >(
        &self,
        worker: &Worker<'_, S, V>,
        loops: &Loops<'_, S, V, BACK>,
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        let Worker { shape, table, state, .. } = worker;
        let has_poison = state.budget.fuel.left() == 0 || !self.is_unpoisoned();
        let facts = LayerFacts {
            may_unwind: UNWINDS,
            is_strict: table.is_strict,
            is_long: SHIFTS && out.len() >= SHORTEST_CUT,
        };
        let has_earlier = self.layer >= BACK && shape.layer_start(self.layer) > 0;
        let mut path = if !has_earlier || u32::try_from(out.len()).is_err() {
            Path::Slow
        } else if has_poison {
            state.policy.after_poison(facts)
        } else {
            state.policy.for_layer(facts)
        };
        while let Path::InTwoLoops | Path::Fast | Path::WithBaseCases = path {
            let mut is_filled = Some(false);
            worker.until_poisoned(|| {
                is_filled = loops(self, worker, path, &mut (0..0), Part { offset, out, marks });
            });
            path = match is_filled {
                Some(true) => return true,
                Some(false) => state.policy.after_miss(path, facts),
                None if path == Path::InTwoLoops => Path::Fast,
                None => Path::Slow,
            };
        }
        if path == Path::Marking && self.with_marks(worker, loops, Part { offset, out, marks }) {
            return true;
        }
        let slow =
            &|cells: &mut _, part: Part<'_, V>| _ = loops(self, worker, Path::Slow, cells, part);
        self.slowly::<S, OWN>(worker, slow, Part { offset, out, marks })
    }

    /// Returns whether [`Path::Marking`] could be taken.
    fn with_marks<S: Shape>(
        &self,
        worker: &Worker<'_, S, V>,
        loops: &Loops<'_, S, V, BACK>,
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        let unmarked = self.earlier.iter().filter(|layer| layer.marks.is_empty());
        let zeros = &vec![0; unmarked.map(|layer| layer.values.len()).max().unwrap_or(0)][..];
        let marked = |Marked { values, marks }| Marked {
            values,
            marks: if marks.is_empty() { zeros } else { marks },
        };
        let next = &NextLayer { layer: self.layer, earlier: self.earlier.map(marked) };
        let was_whole = marks.is_empty();
        marks.resize(out.len(), 0);
        let is_whole = loops(next, worker, Path::Marking, &mut (0..0), Part { offset, out, marks });
        if was_whole && is_whole != Some(false) {
            marks.clear();
        }
        is_whole.is_some()
    }

    /// Moves the start of `cells` past each one that it fills. Unless it is `SLOW`, no cell that it reads may be marked.
    #[inline(always)]
    pub(super) fn cell_by_cell<S: Shape, D, const OWN: bool, const SLOW: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        body: &impl Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
        cells: &mut Range<usize>,
        Part { offset, out, marks }: Part<'_, V>,
    ) {
        with_baseline(
            worker.shape,
            body,
            out,
            cells,
            #[inline(always)]
            move |shape, body, out, cells| {
                let pass = if SLOW { worker.slow() } else { worker.fast(worker.placeholder()) };
                let (marks, unmarked) = (if SLOW { &marks[..] } else { &[] }, &self.unmarked());
                let earlier = if SLOW { &self.earlier } else { unmarked };
                shape.visit(
                    self.layer,
                    cells.clone(),
                    #[inline(always)]
                    |at, key| {
                        let own = Marked { values: &out[..if OWN { at } else { 0 }], marks };
                        let reader = Layers::around(shape, &key, earlier, own);
                        let Some(value) = pass.result_of(body, reader, key) else { return false };
                        (out[if OWN { at } else { at - offset }], cells.start) = (value, at + 1);
                        true
                    },
                );
            },
        );
    }

    /// Whether the earlier layers have no poisoned cell.
    #[inline]
    pub(in crate::sweep) fn is_unpoisoned(&self) -> bool {
        self.earlier.iter().all(|layer| layer.marks.is_empty())
    }

    #[inline(always)]
    pub(in crate::sweep) fn unmarked(&self) -> [Marked<'_, V>; BACK] {
        self.earlier.map(|layer| Marked { marks: &[], ..layer })
    }

    /// The earlier layers, cut to a length that the optimiser can relate to the keys' own checks.
    #[inline(always)]
    pub(super) fn held<S: Shape>(
        &self,
        shape: &S,
        has_marks: bool,
    ) -> Option<[Marked<'_, V>; BACK]> {
        let mut held = [Marked::NONE; BACK];
        #[allow(clippy::needless_range_loop)] // This form is unrolled early enough.
        for back in 0..BACK {
            let Marked { values, marks } = self.earlier[back];
            let values =
                if S::RAGGED { values } else { values.get(..shape.layer_len(self.layer))? };
            held[back] =
                Marked { values, marks: if has_marks { &marks[..values.len()] } else { &[] } };
        }
        Some(held)
    }

    /// Returns whether no cell was poisoned; `None` if the body's data has no item for this layer.
    ///
    /// Given the body for keys `on_demand`, it runs base cases in line. Given `marks`, it makes them, and heeds those
    /// of the earlier layers, which must all have some.
    #[inline(always)]
    fn at_once<S: Shape, D, G, const OWN: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        (shape, body, on_demand): (&S, &G, Option<&D>),
        start: usize,
        out: &mut [V],
        marks: Option<&mut [Mark]>,
    ) -> Option<bool>
    where
        G: Fn(&Calls<'_, S, V, Layers<'_, S, V, D, BACK, OWN>>, Caller<'_>, S::Key) -> V,
    {
        let (layer, offset, has_marks) = (self.layer, if OWN { 0 } else { start }, marks.is_some());
        let marks = if let Some(marks) = marks { &mut marks[..out.len()] } else { &mut [] };
        let held = self.held(shape, has_marks)?;
        let (placeholder, earlier) = (V::clone(worker.placeholder()), &held);
        let (pass, key) = (worker.fast(&placeholder), &shape.key_in_layer(layer, 0)?);
        let reader = || Layers::around(shape, key, earlier, Marked::NONE);
        pass.preview(body, reader, key)?;
        // With no way out, the loop vectorises even where reads cannot be shown to be held. A sum is
        // the only flag that the vectoriser knows, and a wider one would make its vectors shorter.
        let mut poisoned = 0u32;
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
                let base_case = on_demand.map(|on_demand| (pass, on_demand));
                let reader = Layers { base_case, ..Layers::around(shape, &key, earlier, own) };
                let (value, is_poisoned) = pass.run_body(body, reader, key);
                out[at - offset] = value;
                if has_marks {
                    marks[at - offset] = is_poisoned.into();
                }
                poisoned += u32::from(is_poisoned);
                // Without a mark, the next cells would take the placeholder for a result.
                !(OWN && is_poisoned && !has_marks)
            },
        );
        Some(poisoned == 0)
    }

    /// Returns whether the sweep may go on.
    #[inline(always)]
    pub(super) fn slowly<S: Shape, const OWN: bool>(
        &self,
        worker: &Worker<'_, S, V>,
        fill: &impl Fn(&mut Range<usize>, Part<'_, V>),
        Part { offset, out, marks }: Part<'_, V>,
    ) -> bool {
        let (layer, earlier, shape) = (self.layer, &self.earlier, worker.shape);
        // Cell 0 is the placeholder, and is in place already.
        let first = offset.max((shape.layer_start(layer) == 0).into());
        let mut cells = first..if OWN { 0 } else { offset } + out.len();
        while !cells.is_empty() {
            worker.until_poisoned(|| fill(&mut cells, Part { offset, out, marks }));
            if cells.is_empty() {
                break;
            }
            if !worker.may_go_on() {
                return false;
            }
            // The next cells are likely to read the next keys. Those that would miss too are not
            // run, as each might cost an unwinding.
            marks.resize(out.len(), 0);
            let key = shape.key_at(shape.layer_start(layer) + cells.start);
            let mut next = worker.state.clues.missed.take().map(|read| (S::copy(&key), read));
            let reader = Layers::<S, V, (), BACK, OWN> {
                shape,
                key,
                earlier,
                own: Marked::NONE,
                base_case: None,
                shift_finder: None,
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
