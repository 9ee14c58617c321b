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
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::recovery::Calls;
use crate::sweep::run::{Run, Sweep, Worker};
use crate::sweep::schedules::layers::passes::{NextLayer, Part};
use crate::sweep::schedules::layers::reader::{Layers, Marked};

pub(crate) type HalvingReader<'a, S, V, D, const BACK: usize> =
    GuidedReader<'a, Layers<'a, S, V, D, BACK, false>>;

/// What a filled cell tells its row: for each marker, a low bound for the cells after it, and a high
/// one for those before. It is `None` until then.
pub(crate) type Fence<const MARKERS: usize> = Option<[Bounds; MARKERS]>;

/// A stretch of a row.
pub(crate) struct RowPart<'a, K, V, const MARKERS: usize> {
    pub(crate) first: K,
    pub(crate) out: &'a mut [V],
    pub(crate) fences: &'a mut [Fence<MARKERS>],
    /// The bounds from the cells around it.
    pub(crate) bounds: [Bounds; MARKERS],
    /// The places of its cells that are lost.
    pub(crate) lost: Vec<usize>,
}

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    pub fn by_halving<const BACK: usize, const MARKERS: usize>(
        &self,
        body: impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
    ) {
        let worker = &self.run.worker;
        self.run
            .each_row::<BACK, MARKERS>(|next, row| worker.halve(next, &body, row, 0..usize::BITS));
    }
}

impl<S: Shape, V: Clone> Run<'_, S, V> {
    /// `fill` returns whether the sweep may go on.
    #[inline(always)]
    pub(crate) fn each_row<const BACK: usize, const MARKERS: usize>(
        &self,
        mut fill: impl FnMut(&NextLayer<'_, V, BACK>, &mut RowPart<'_, S::Key, V, MARKERS>) -> bool,
    ) {
        let (shape, fences) = (self.worker.shape, &mut Vec::new());
        let frontier = self.worker.recovery.budget.frontier;
        self.roll(false, |next, Part { offset, out, marks }| {
            let (start, len, mut done) = (shape.layer_start(next.layer) + offset, out.len(), 0);
            while done < len {
                let (first, count) = first_row(shape, start + done..start + len);
                let within = frontier.part_of_row::<S>(&first, count);
                let cells = done + within.start..done + within.end;
                fences.clear();
                fences.resize(cells.len(), None);
                let row = &mut RowPart {
                    first: key_in_row::<S>(&first, within.start),
                    out: &mut out[cells.clone()],
                    fences,
                    bounds: [UNBOUNDED; MARKERS],
                    lost: Vec::new(),
                };
                if !cells.is_empty() && !fill(next, row) {
                    return false;
                }
                if cells.len() < count || !row.lost.is_empty() {
                    marks.resize(len, 0);
                    marks[done..cells.start].fill(1);
                    marks[cells.end..done + count].fill(1);
                    row.lost.iter().for_each(|at| marks[cells.start + at] = 1);
                }
                done += count;
            }
            true
        });
    }
}

impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// Fills the cells of some `levels`, from the highest down. Those of level `n` lie an odd multiple
    /// of `2^n` from the cell before the part. Returns whether the sweep may go on.
    pub(crate) fn halve<D, const BACK: usize, const MARKERS: usize>(
        &self,
        next: &NextLayer<'_, V, BACK>,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        part: &mut RowPart<'_, S::Key, V, MARKERS>,
        levels: Range<u32>,
    ) -> bool {
        let (recovery, len) = (&self.recovery, part.out.len());
        for level in (levels.start..levels.end.min(len.ilog2() + 1)).rev() {
            let (stride, mut middle) = (1 << level, (1 << level) - 1);
            while middle < len {
                // A level looks at each candidate about once.
                let (terms, first) = (2 * stride + 1, middle);
                let states = if next.layer >= BACK { recovery.states_to_hurry(terms) } else { 0 };
                if states > 0 {
                    let end = len.min(middle.saturating_add(states.saturating_mul(2 * stride)));
                    // An unwinding leaves it set, as another would cost too much.
                    recovery.budget.care.set(1);
                    recovery.until_lost(|| {
                        middle = if next.is_whole() {
                            self.hurry_along::<D, BACK, MARKERS, false>(
                                next,
                                body,
                                part,
                                (middle..end, stride),
                            )
                        } else {
                            self.hurry_along::<D, BACK, MARKERS, true>(
                                next,
                                body,
                                part,
                                (middle..end, stride),
                            )
                        };
                        recovery.budget.care.set(0);
                    });
                }
                recovery.count_terms(
                    terms * (((middle - first) >> (level + 1)) + usize::from(middle < len)),
                );
                if middle < len && self.fill_middle(next, body, part, (middle, stride)).is_none() {
                    return false;
                }
                middle += 2 * stride;
            }
            self.pace.spend((len >> level).div_ceil(2));
        }
        true
    }

    /// Fills a level's `cells` by a hasty pass. Returns the first that is lost, lacks a winner, or is past them.
    #[inline(always)]
    fn hurry_along<D, const BACK: usize, const MARKERS: usize, const MARKED: bool>(
        &self,
        next: &NextLayer<'_, V, BACK>,
        body: &impl Fn(&Calls<'_, S, V, HalvingReader<'_, S, V, D, BACK>>, Caller<'_>, S::Key) -> V,
        RowPart { first, out, fences, bounds, .. }: &mut RowPart<'_, S::Key, V, MARKERS>,
        (Range { start, end }, stride): (Range<usize>, usize),
    ) -> usize {
        with_baseline(
            self.shape,
            body,
            out,
            &mut **fences,
            #[inline(always)]
            move |shape, body, out, fences| {
                let earlier = &if MARKED { next.earlier } else { next.unmarked() };
                let (pass, guides) =
                    (self.recovery.hasty(self.first_value), &new_guides::<MARKERS>());
                let (first, outer, fences) = (&S::copy(first), *bounds, &mut fences[..out.len()]);
                let (mut middle, end) = (start, end.min(out.len()));
                while middle < end {
                    if fences[middle].is_none() {
                        let key = &key_in_row::<S>(first, middle);
                        direct_all(guides, bounds_between(fences, outer, middle, stride));
                        let reader = Layers {
                            shape,
                            key: S::copy(key),
                            earlier,
                            own: Marked::NONE,
                            base_case: None,
                        };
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
        RowPart { first, out, fences, bounds, lost }: &mut RowPart<'_, S::Key, V, MARKERS>,
        (middle, stride): (usize, usize),
    ) -> Option<()> {
        let (shape, recovery, guides) = (self.shape, &self.recovery, &new_guides::<MARKERS>());
        let mut fill = |at: usize, bounds| {
            let key = &key_in_row::<S>(first, at);
            direct_all(guides, bounds);
            let value = recovery.with_care(guides, || {
                let reader = Layers {
                    shape,
                    key: S::copy(key),
                    earlier,
                    own: Marked::NONE,
                    base_case: None,
                };
                recovery.careful().result_of(body, GuidedReader { reader, guides }, S::copy(key))
            });
            match value {
                Some(value) => out[at] = value,
                None => recovery.may_go_on().then(|| lost.push(at))?,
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
