//! Layers, by divide and conquer. No cell reads its own layer, so a row can be filled in any order.
//! Its middle cell goes first, and that one's winner bounds both halves. Each level of halves looks at
//! every candidate about once, so a row of `n` takes `n log n` terms.
//!
//! A whole level is filled before the next, as the processor can then overlap its cells. If a middle
//! cell has no winner, the cells after it are filled until one has. If only some markers have
//! one there, the cells around it are [scattered](super::scattered).

use std::ops::Range;

use super::scattered::fill_scattered;
use super::{GuidedReader, first_row, key_in_row, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::{Bounds, Guide, NO_CANDIDATES, UNBOUNDED};
use crate::shape::Shape;
use crate::sweep::calls::{Calls, Worker};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::program::Copies;
use crate::sweep::schedules::layers::paths::{NextLayer, Part};
use crate::sweep::schedules::layers::reader::{Layers, Marked};
use crate::sweep::schedules::plan::HalvingPlan;
use crate::sweep::stint::{Outcome, Sweep};

pub(in crate::sweep) type HalvingReader<'a, S, V, D, const BACK: usize> =
    GuidedReader<'a, Layers<'a, S, V, D, BACK, false>>;

/// What a filled cell tells its row: for each marker, a low bound for the cells after it, and a high
/// one for those before. It is `None` until then.
pub(in crate::sweep) type Fence<const MARKERS: usize> = Option<[Bounds; MARKERS]>;

/// A stretch of a row.
pub(in crate::sweep) struct RowPart<'a, K, V, const MARKERS: usize> {
    pub(in crate::sweep) first: K,
    pub(in crate::sweep) out: &'a mut [V],
    pub(in crate::sweep) fences: &'a mut [Fence<MARKERS>],
    /// The bounds from the cells around it.
    pub(in crate::sweep) bounds: [Bounds; MARKERS],
    /// The places of its cells that are poisoned.
    pub(in crate::sweep) poisoned: Vec<usize>,
}

impl<S: Shape, V: Clone> Sweep<'_, S, V> {
    pub fn by_halving<F, D, const BACK: usize, const MARKERS: usize>(
        &mut self,
        _: HalvingPlan<BACK, MARKERS>,
        _: &Copies<F, D>,
        body: impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        let worker = self.worker;
        self.each_row::<BACK, MARKERS>(|next, row, levels| worker.halve(next, &body, row, levels))
    }

    /// Has `fill` do some levels of each row, which returns whether the sweep may go on. A stint takes whole rows, or
    /// if someone watches and the row is too long, one level.
    #[inline(always)]
    pub(in crate::sweep) fn each_row<const BACK: usize, const MARKERS: usize>(
        &mut self,
        mut fill: impl FnMut(
            &NextLayer<'_, V, BACK>,
            &mut RowPart<'_, S::Key, V, MARKERS>,
            Range<u32>,
        ) -> bool,
    ) -> Outcome {
        let (shape, frontier, cells) =
            (self.worker.shape, self.worker.state.frontier, self.cells());
        let row_end = |cell| cell + first_row(shape, cell..self.cursor.end).1;
        let is_long = self.pace.is_watched() && row_end(cells.start) > cells.end;
        // The levels that are left of a row that has begun, and what those before have found.
        let (until, begun) =
            (row_end(cells.end - 1), self.cursor.take_scratch::<(u32, Vec<_>, Vec<_>)>());
        let until = if begun.is_some() {
            cells.start + first_row(shape, cells.start..self.cursor.end).1
        } else {
            until
        };
        let (mut levels, mut fences, mut poisoned) = begun.unwrap_or_default();
        self.until = until;
        let outcome = self.roll(false, |next, Part { offset, out, marks }| {
            let (start, len, mut done) = (shape.layer_start(next.layer) + offset, out.len(), 0);
            while done < len {
                let (first, count) = first_row(shape, start + done..start + len);
                let within = frontier.part_of_row::<S>(&first, count);
                let cells = done + within.start..done + within.end;
                if levels == 0 {
                    fences.clear();
                    fences.resize(cells.len(), None);
                    levels = usize::BITS - cells.len().leading_zeros();
                }
                let (first, out) = (key_in_row::<S>(&first, within.start), &mut out[cells.clone()]);
                let mut row = RowPart {
                    first,
                    out,
                    fences: &mut fences,
                    bounds: [UNBOUNDED; MARKERS],
                    poisoned: std::mem::take(&mut poisoned),
                };
                let now = if is_long { levels.saturating_sub(1) } else { 0 }..levels;
                levels = now.start;
                if !now.is_empty() && !fill(next, &mut row, now) {
                    return Some(Outcome::Failed);
                }
                poisoned = row.poisoned;
                if levels > 0 {
                    return None;
                }
                if cells.len() < count || !poisoned.is_empty() {
                    marks.resize(len, 0);
                    marks[done..cells.start].fill(1);
                    marks[cells.end..done + count].fill(1);
                    poisoned.drain(..).for_each(|at| marks[cells.start + at] = 1);
                }
                done += count;
            }
            Some(Outcome::Done)
        });
        if levels > 0 {
            self.cursor.leave_scratch((levels, fences, poisoned));
        }
        outcome
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Fills the cells of some `levels`, from the highest down. Those of level `n` lie an odd multiple
    /// of `2^n` from the cell before the part. Returns whether the sweep may go on.
    pub(in crate::sweep) fn halve<D, const BACK: usize, const MARKERS: usize>(
        &self,
        next: &NextLayer<'_, V, BACK>,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        part: &mut RowPart<'_, S::Key, V, MARKERS>,
        levels: Range<u32>,
    ) -> bool {
        let len = part.out.len();
        for level in (levels.start..levels.end.min(len.ilog2() + 1)).rev() {
            let (stride, mut middle) = (1 << level, (1 << level) - 1);
            while middle < len {
                // A level looks at each candidate about once.
                let (terms, first) = (2 * stride + 1, middle);
                let states = if next.layer >= BACK { self.fast_states(terms) } else { 0 };
                if states > 0 {
                    let cells = (
                        middle..len.min(middle.saturating_add(states.saturating_mul(2 * stride))),
                        stride,
                    );
                    let mut stop = None;
                    self.until_poisoned(|| {
                        stop = Some(if next.is_unpoisoned() {
                            self.fill_fast::<D, BACK, MARKERS, false>(next, body, part, cells)
                        } else {
                            self.fill_fast::<D, BACK, MARKERS, true>(next, body, part, cells)
                        });
                    });
                    match stop {
                        Some(stop) => middle = stop,
                        // Only an unwinding costs too much to risk again.
                        None => self.state.policy.note_miss(),
                    }
                }
                self.state
                    .sampler
                    .count(terms * (((middle - first) >> (level + 1)) + usize::from(middle < len)));
                if middle < len && self.fill_middle(next, body, part, (middle, stride)).is_none() {
                    return false;
                }
                middle += 2 * stride;
            }
        }
        true
    }

    /// Fills a level's `cells` on the fast path. Returns the first that is poisoned, lacks a winner, or is past them.
    #[inline(always)]
    fn fill_fast<D, const BACK: usize, const MARKERS: usize, const MARKED: bool>(
        &self,
        next: &NextLayer<'_, V, BACK>,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        RowPart { first, out, fences, bounds, .. }: &mut RowPart<'_, S::Key, V, MARKERS>,
        (Range { start, end }, stride): (Range<usize>, usize),
    ) -> usize {
        let placeholder = self.placeholder();
        with_baseline(
            self.shape,
            body,
            out,
            &mut **fences,
            #[inline(always)]
            move |shape, body, out, fences| {
                let earlier = &if MARKED { next.earlier } else { next.unmarked() };
                let (pass, guides) = (self.fast(placeholder), &new_guides::<MARKERS>());
                let (first, outer, fences) = (&S::copy(first), *bounds, &mut fences[..out.len()]);
                let (mut middle, end) = (start, end.min(out.len()));
                while middle < end {
                    if fences[middle].is_none() {
                        let key = &key_in_row::<S>(first, middle);
                        direct_all(guides, bounds_between(fences, outer, middle, stride));
                        let reader = Layers::around(shape, key, earlier, Marked::NONE);
                        let value =
                            pass.result_of(body, GuidedReader { reader, guides }, S::copy(key));
                        let (Some(value), fence @ Some(_)) = (value, winners_in(guides)) else {
                            break;
                        };
                        (out[middle], fences[middle]) = (value, fence);
                    }
                    middle += 2 * stride;
                }
                middle
            },
        )
    }

    /// Fills cells from `middle` on, until one has a winner. `None` if the sweep may not go on.
    #[inline(never)]
    fn fill_middle<D, const BACK: usize, const MARKERS: usize>(
        &self,
        NextLayer { earlier, .. }: &NextLayer<'_, V, BACK>,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        RowPart { first, out, fences, bounds, poisoned }: &mut RowPart<'_, S::Key, V, MARKERS>,
        (middle, stride): (usize, usize),
    ) -> Option<()> {
        let (shape, guides) = (self.shape, &new_guides::<MARKERS>());
        let mut fill = |at: usize, bounds| {
            let key = &key_in_row::<S>(first, at);
            direct_all(guides, bounds);
            let value = self.with_checks(guides, || {
                let reader = Layers::around(shape, key, earlier, Marked::NONE);
                self.slow().result_of(body, GuidedReader { reader, guides }, S::copy(key))
            });
            match value {
                Some(value) => out[at] = value,
                None => self.may_go_on().then(|| poisoned.push(at))?,
            }
            Some(())
        };
        let (around, mut at) = (bounds_between(fences, *bounds, middle, stride), middle);
        let has_winner = || guides.iter().any(|guide| guide.winner.get().is_some());
        while !has_winner() && fences.get(at).is_some_and(Option::is_none) {
            fill(at, around)?;
            at += 1;
        }
        fences[middle..at].fill(Some(winners_in(guides).unwrap_or(around)));
        if has_winner() && winners_in(guides).is_none() {
            let end = fences.len().min(middle + stride);
            let rest =
                (middle + 1 - stride..end).filter(|&at| fences[at].replace(around).is_none());
            fill_scattered(&rest.collect::<Vec<_>>(), around, guides, fill)?;
        }
        Some(())
    }
}

/// The bounds from the cells `stride` before and after `middle`, or else those from `outside` the part.
#[inline(always)]
fn bounds_between<const MARKERS: usize>(
    fences: &[Fence<MARKERS>],
    outside: [Bounds; MARKERS],
    middle: usize,
    stride: usize,
) -> [Bounds; MARKERS] {
    let fence = |at: usize| if let Some(&Some(fence)) = fences.get(at) { fence } else { outside };
    let (before, after) = (fence(middle.wrapping_sub(stride)), fence(middle + stride));
    std::array::from_fn(|marker| (before[marker].0, after[marker].1))
}

#[inline(always)]
fn direct_all<const MARKERS: usize>(guides: &[Guide; MARKERS], bounds: [Bounds; MARKERS]) {
    for (guide, bounds) in guides.iter().zip(bounds) {
        guide.direct([bounds, NO_CANDIDATES], false);
    }
}

/// The fence of a cell in which every marker has a winner.
#[inline(always)]
fn winners_in<const MARKERS: usize>(guides: &[Guide; MARKERS]) -> Fence<MARKERS> {
    let mut fence = [UNBOUNDED; MARKERS];
    for (guide, bounds) in guides.iter().zip(&mut fence) {
        *bounds = (guide.winner.get()?, guide.winner.get()?);
    }
    Some(fence)
}
