//! One front of a stencil. Each offset reads a slice of an earlier front, in step with the output,
//! which is the form that vectorises.

use std::mem::needs_drop;
use std::ops::Range;

use super::block::Block;
use super::layout::Layout;
use super::neighbours::{Neighbours, Offset, neighbours_of};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::machine::interior::{Hints, Inside, Margins, Stretch, forget_memory};
use crate::sweep::machine::unrolled::unrolled;
use crate::sweep::recovery::{Calls, Recovery};
use crate::table::recur::inlined;

pub(crate) struct HeldFront<'a, V> {
    pub(crate) values: &'a mut [V],
    /// The `y` of the cells that are finished.
    pub(crate) known: Range<usize>,
}

/// Cells of one front, or all of a block, for the expansion's closure to [`fill`](Front::fill).
pub struct Front<'a, P: Planar, V, const DEPTH: usize>(pub(crate) Work<'a, P, V, DEPTH>);

/// Passed in registers, so that the unused parts of `fill` are dropped as it is inlined, which
/// halves the time to compile a stencil.
pub(crate) enum Work<'a, P: Planar, V, const DEPTH: usize> {
    Piece(&'a mut Piece<'a, P, V, DEPTH>),
    Diagonal(&'a mut (Piece<'a, P, V, DEPTH>, &'a mut Layout<V>)),
    Block(&'a mut Block<'a, P, V>),
}

pub(crate) struct Piece<'a, P: Planar, V, const DEPTH: usize> {
    pub(crate) hull: &'a Hull<P>,
    pub(crate) recovery: &'a Recovery<'a, P, V>,
    pub(crate) cells: Stretch,
    /// The `y` of place 0 in `earlier` and `out`.
    pub(crate) origin: usize,
    /// The nearest first.
    pub(crate) earlier: &'a [HeldFront<'a, V>; DEPTH],
    pub(crate) out: &'a mut [V],
    pub(crate) known: &'a mut Range<usize>,
}

impl<P: Planar, V: Clone, const DEPTH: usize> Front<'_, P, V, DEPTH> {
    #[inline(always)]
    pub fn axes(&self) -> Hull<P> {
        match &self.0 {
            Work::Piece(piece) => *piece.hull,
            Work::Diagonal((piece, _)) => *piece.hull,
            Work::Block(block) => *block.hull,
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
            Work::Piece(piece) | Work::Diagonal((piece, _)) => {
                piece.fill::<N, FAR>(inside, &offsets, &body);
            }
            Work::Block(block) => _ = block.fill::<N, DEPTH>(inside(), (&offsets, margins), &body),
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
        let Piece { hull, recovery, origin, earlier, .. } = *self;
        let (cells, out, known) = (self.cells.clone(), &mut *self.out, &mut *self.known);
        let pass = recovery.careful();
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
                let (start, mut sources, mut back) = (y - origin, [&[][..]; N], 0);
                unrolled::<N>(
                    #[inline(always)]
                    |n| match (source(offsets[n]), offsets[n].y) {
                        (Some(front), y) => {
                            sources[n] = &front.values[start.wrapping_add_signed(-y)..][..len];
                        }
                        (None, y) => back = back.max(y.unsigned_abs()),
                    },
                );
                let own = &mut out[start - back..][..len.checked_add(back).expect("a short row")];
                // A cell that waits for the one before should not wait for memory too.
                let mut left = (back > 0 && !needs_drop::<V>()).then(|| own[back - 1].clone());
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
                                Some(_) => Some(&sources[n][at]),
                                None if offsets[n].y == 1 && left.is_some() => left.as_ref(),
                                None => Some(&own[at + back - offsets[n].y.unsigned_abs()]),
                            },
                        );
                        let Some(value) = pass.result_of(body, near, key) else {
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
                        let (values, known) = match source(offsets[n]) {
                            Some(front) => (&*front.values, &front.known),
                            None => (&*out, &*known),
                        };
                        values.get(at.wrapping_sub(origin)).filter(|_| known.contains(&at))
                    },
                );
                let Some(value) = pass.result_of(body, near, key) else { return };
                out[y - origin] = value;
                y += 1;
            }
            known.end = y;
        }
    }
}
