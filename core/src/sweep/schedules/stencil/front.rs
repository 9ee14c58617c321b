//! One front of a stencil. Each offset reads a slice of an earlier front, in step with the output,
//! which is the form that vectorises.

use std::mem::{needs_drop, size_of};
use std::ops::Range;

use super::neighbours::{Neighbours, Offset, neighbours_of};
use super::rectangle::Rectangle;
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::buffer::Buffer;
use crate::sweep::calls::{Calls, Worker};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::machine::interior::{FrontPart, Hints, Inside, Margins, forget_memory};
use crate::sweep::machine::unrolled::unrolled;
use crate::table::recur::inlined;

/// A buffer has this much to spare, so that the cells of its loop can begin a cache line. That saves a tenth of the time.
const CACHE_LINE: usize = 64;

/// Cells of one front, or all of a rectangle, for the expansion's closure to [`fill`](Front::fill).
pub struct Front<'a, P: Planar, V, const DEPTH: usize>(pub(super) Work<'a, P, V, DEPTH>);

/// Passed in registers, so that the unused parts of `fill` are dropped as it is inlined, which
/// halves the time to compile a stencil.
pub(super) enum Work<'a, P: Planar, V, const DEPTH: usize> {
    Row(&'a mut Piece<'a, P, V, DEPTH>),
    Diagonal(&'a mut Piece<'a, P, V, DEPTH>),
    Cells(&'a mut InRectangle<'a, P, V>),
    Rows(&'a mut InRectangle<'a, P, V>),
}

type InRectangle<'a, P, V> = (&'a Worker<'a, P, V>, Hull<P>, &'a mut [V], &'a mut Rectangle);

pub(super) struct Piece<'a, P: Planar, V, const DEPTH: usize> {
    pub(super) hull: &'a Hull<P>,
    pub(super) worker: &'a Worker<'a, P, V>,
    pub(super) cells: FrontPart,
    /// The nearest first.
    pub(super) earlier: &'a [&'a mut Buffer<V>; DEPTH],
    /// The parts of the newest buffer.
    pub(super) origin: usize,
    pub(super) out: &'a mut [V],
    pub(super) known: &'a mut Range<usize>,
}

/// The newest buffer and the earlier ones; and the number of a front, with the `y` of some of its cells.
type Fronts<'a, V, const DEPTH: usize> = (&'a mut Buffer<V>, &'a [&'a mut Buffer<V>; DEPTH]);
type Span = (usize, Range<usize>);

/// Adds cells to the newest front, whose known cells must end where these begin. It stops at a cell that is poisoned.
pub(in crate::sweep) type Extension<'a, P, V, const DEPTH: usize> =
    dyn Fn(&Worker<'_, P, V>, &Hull<P>, Fronts<'_, V, DEPTH>, Span) + 'a;

/// The [`Extension`] for rows whose cells read each other.
#[inline(always)]
pub(super) fn in_order<P: Planar, V: Clone, const DEPTH: usize>(
    fill: &impl Fn(Front<'_, P, V, DEPTH>),
) -> impl Fn(&Worker<'_, P, V>, &Hull<P>, Fronts<'_, V, DEPTH>, Span) + '_ {
    move |worker, hull, (newest, earlier), (t, ys)| {
        let origin = newest.origin;
        with_baseline(
            hull,
            fill,
            &mut newest.values,
            &mut newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = FrontPart { is_diagonal: false, t, ys };
                fill(Front(Work::Row(&mut Piece {
                    hull,
                    worker,
                    cells,
                    earlier,
                    origin,
                    out,
                    known,
                })));
            },
        );
    }
}

/// The [`Extension`] for any other front.
#[inline(always)]
pub(in crate::sweep) fn by_vectors<
    P: Planar,
    V: Clone,
    const DEPTH: usize,
    const DIAGONAL: bool,
>(
    fill: &impl Fn(Front<'_, P, V, DEPTH>),
) -> impl Fn(&Worker<'_, P, V>, &Hull<P>, Fronts<'_, V, DEPTH>, Span) + '_ {
    move |worker, hull, (newest, earlier), (t, ys)| {
        let origin = newest.origin;
        worker.level.run_loop(
            hull,
            fill,
            &mut newest.values,
            &mut newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = FrontPart { is_diagonal: DIAGONAL, t, ys };
                let piece = &mut Piece { hull, worker, cells, earlier, origin, out, known };
                fill(Front(if DIAGONAL { Work::Diagonal(piece) } else { Work::Row(piece) }));
            },
        );
    }
}

impl<P: Planar, V: Clone> Worker<'_, P, V> {
    /// Has `buffer` stand for the positions `ys`, of which one may be `aligned` with a cache line.
    #[inline(always)]
    pub(super) fn open(&self, buffer: &mut Buffer<V>, ys: Range<usize>, aligned: Option<usize>) {
        let spare = CACHE_LINE / size_of::<V>().max(1);
        if buffer.values.len() < ys.len() + spare {
            // Fronts that grow should not move each time.
            self.pad(&mut buffer.values, ys.len() + spare + usize::from(P::RAGGED) * ys.len() / 8);
        }
        let skipped = aligned
            .filter(|_| size_of::<V>().is_power_of_two())
            .map(|y| buffer.values.as_ptr().wrapping_add(y - ys.start).align_offset(CACHE_LINE));
        buffer.origin =
            ys.start.wrapping_sub(skipped.filter(|&skipped| skipped <= spare).unwrap_or(0));
    }
}

impl<P: Planar, V: Clone, const DEPTH: usize> Front<'_, P, V, DEPTH> {
    #[inline(always)]
    pub fn axes(&self) -> Hull<P> {
        match &self.0 {
            Work::Row(piece) | Work::Diagonal(piece) => *piece.hull,
            Work::Cells((_, hull, ..)) | Work::Rows((_, hull, ..)) => *hull,
        }
    }

    #[inline(always)]
    pub fn fill<const N: usize, const FAR: bool>(
        self,
        offsets: [Offset; N],
        margins: Margins,
        hints: impl Fn() -> Hints<Hull<P>, FAR>,
        body: impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) {
        let axes = self.axes();
        let inside = inlined(
            #[inline(always)]
            || Inside::new(axes, &hints(), margins),
        );
        match self.0 {
            Work::Row(piece) | Work::Diagonal(piece) => {
                piece.fill::<N, FAR>(inside, &offsets, &body);
            }
            Work::Cells((worker, hull, buffer, rectangle)) => {
                rectangle.is_poisoned = rectangle
                    .fill_cells((worker, *hull, buffer), (&offsets, margins), &body)
                    .is_none();
            }
            Work::Rows((worker, hull, buffer, rectangle)) => {
                rectangle.is_poisoned = rectangle
                    .fill_rows((worker, *hull, buffer), inside(), (&offsets, margins), &body)
                    .is_none();
            }
        }
    }
}

impl<P: Planar, V: Clone, const DEPTH: usize> Piece<'_, P, V, DEPTH> {
    #[inline(always)]
    pub(super) fn fill<const N: usize, const FAR: bool>(
        &mut self,
        inside: impl Fn() -> Inside<P::X, P::DX, P::Y, P::DY>,
        offsets: &[Offset; N],
        body: &impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) {
        let Piece { hull, worker, origin, earlier, .. } = *self;
        let (cells, out, known) = (self.cells.clone(), &mut *self.out, &mut *self.known);
        let (pass, anchor) = (worker.slow(), worker.anchor);
        // The front that an offset reads; `None` for this one.
        let source = |Offset { x, y }| {
            let back = x + if cells.is_diagonal { y.unsigned_abs() } else { 0 };
            back.checked_sub(1).map(|back| &earlier[back])
        };

        // The interior cells, whose neighbours are all known.
        let mut served = cells.clone();
        unrolled::<N>(
            #[inline(always)]
            |n| {
                let known = source(offsets[n])
                    .map_or(known.start..cells.ys.end, |front| front.known.clone());
                let [start, end] =
                    [known.start, known.end].map(|y| y.saturating_add_signed(offsets[n].y));
                served.ys = served.ys.start.max(start)..served.ys.end.min(end);
            },
        );
        let mut hinted = inside();
        served = hinted.cells_of(served).cells;
        let span = served.ys.clone();
        let len = span.len();

        let mut y = cells.ys.start;
        while y < cells.ys.end {
            if y == span.start && len > 0 {
                // Every slice is cut to `len`, so that no cell needs a check of its own.
                let (start, mut sources, mut back) = (y.wrapping_sub(origin), [&[][..]; N], 0);
                unrolled::<N>(
                    #[inline(always)]
                    |n| match (source(offsets[n]), offsets[n].y) {
                        (Some(front), back) => {
                            let first = y.wrapping_add_signed(-back).wrapping_sub(front.origin);
                            sources[n] = &front.values[first..][..len];
                        }
                        (None, y) => back = back.max(y.unsigned_abs()),
                    },
                );
                let own = &mut out[start - back..][..len.checked_add(back).expect("a short row")];
                // A cell that waits for the one before should not wait for memory too.
                let mut left = (back > 0 && !needs_drop::<V>()).then(|| own[back - 1].clone());
                // Such a loop is scalar, and there early loads turn `max` into a branch.
                let inner_pass = if back > 0 { pass } else { worker.anchored() };
                if FAR {
                    forget_memory();
                    hinted = inside();
                }
                let is_filled = hinted.cells_of(served.clone()).each_cell(
                    len,
                    #[inline(always)]
                    |at, key| {
                        let near = neighbours_of::<P, V, N>(
                            key,
                            offsets,
                            #[inline(always)]
                            |n| match source(offsets[n]) {
                                Some(_) if back > 0 => Some(&sources[n][at]),
                                Some(_) => Some(anchor.load(&sources[n][at])),
                                None if offsets[n].y == 1 && left.is_some() => left.as_ref(),
                                None => Some(&own[at + back - offsets[n].y.unsigned_abs()]),
                            },
                        );
                        let Some(value) = inner_pass.result_of(body, near, key) else {
                            return false;
                        };
                        left = left.is_some().then(|| value.clone());
                        own[at + back] = value;
                        true
                    },
                );
                if !is_filled {
                    return;
                }
                y = span.end;
            } else {
                let key = (hull.0.key_at(cells.x_at(y)), hull.1.key_at(y));
                let near = neighbours_of::<P, V, N>(
                    key,
                    offsets,
                    #[inline(always)]
                    |n| {
                        let at = y.wrapping_add_signed(-offsets[n].y);
                        let (values, origin, known) = match source(offsets[n]) {
                            Some(front) => (&front.values[..], front.origin, &front.known),
                            None => (&*out, origin, &*known),
                        };
                        values.get(at.wrapping_sub(origin)).filter(|_| known.contains(&at))
                    },
                );
                let Some(value) = pass.result_of(body, near, key) else { return };
                out[y.wrapping_sub(origin)] = value;
                y += 1;
            }
            known.end = y;
        }
    }
}
