//! Anti-diagonals of cells with several fields, held as one array for each field. Side by side, the fields would be
//! shuffled on each load and store, which takes longer than most bodies. A front's arrays lie end to end in its buffer.
//!
//! The loop is a twin of the one in [`front`](super::front). That lends each neighbour, as it may be large, where this
//! must put a copy together.

use std::array::from_fn;
use std::mem::{needs_drop, take};
use std::ops::Range;

use super::front::{Front, Piece, Work};
use super::neighbours::{Neighbours, Offset, neighbours_of};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::buffer::Split;
use crate::sweep::calls::Calls;
use crate::sweep::machine::fields::Fields;
use crate::sweep::machine::interior::{Hints, Inside, Margins, forget_memory};
use crate::sweep::machine::unrolled::unrolled;
use crate::table::recur::inlined;

const MOST_FIELDS: usize = 8;

/// To be asked in a `const` block: a branch on one is pruned before anything is inlined into it.
pub(crate) const fn splitting_pays<V: Fields<L>, const L: usize>() -> bool {
    matches!(L, 2..=MOST_FIELDS) && matches!(size_of::<V::Field>(), 1..=8) && !needs_drop::<V>()
}

/// For the plan of a wavefront whose closure calls `fill_split`.
#[inline]
pub fn split_fields<V: Fields<L>, const L: usize>() -> Option<Split<V>> {
    if const { splitting_pays::<V, L>() } { Some(Split { gather, scatter }) } else { None }
}

/// The same part of each array.
#[inline(always)]
fn arrays_of<V: Fields<L>, const L: usize>(front: &[V], part: Range<usize>) -> [&[V::Field]; L] {
    let (mut arrays, flat) = ([&[][..]; L], V::flat(front));
    unrolled::<L>(
        #[inline(always)]
        |field| arrays[field] = &flat[field * front.len()..][..front.len()][part.clone()],
    );
    arrays
}

#[inline(always)]
fn arrays_of_mut<V: Fields<L>, const L: usize>(
    front: &mut [V],
    part: Range<usize>,
) -> [Option<&mut [V::Field]>; L] {
    let (len, mut flat) = (front.len(), V::flat_mut(front));
    // Not made by `from_fn`, whose call would hide from the optimiser where they point.
    let mut arrays = [const { None }; L];
    unrolled::<L>(
        #[inline(always)]
        |field| {
            let (array, rest) = take(&mut flat).split_at_mut(len);
            (arrays[field], flat) = (Some(&mut array[part.clone()]), rest);
        },
    );
    arrays
}

#[inline(always)]
fn cell_at<V: Fields<L>, const L: usize>(arrays: &[&[V::Field]; L], at: usize) -> V {
    V::join(from_fn(
        #[inline(always)]
        |field| arrays[field][at].clone(),
    ))
}

#[inline(always)]
fn put<V: Fields<L>, const L: usize>(
    arrays: &mut [Option<&mut [V::Field]>; L],
    at: usize,
    cell: V,
) {
    let fields = cell.split();
    unrolled::<L>(
        #[inline(always)]
        |field| arrays[field].as_mut().expect("an array")[at] = fields[field].clone(),
    );
}

fn gather<V: Fields<L>, const L: usize>(front: &[V], part: Range<usize>, cells: &mut Vec<V>) {
    let (len, arrays) = (part.len(), arrays_of(front, part));
    cells.extend((0..len).map(move |at| cell_at::<V, L>(&arrays, at)));
}

fn scatter<V: Fields<L>, const L: usize>(front: &mut [V], start: usize, cells: &[V]) {
    let arrays = &mut arrays_of_mut(front, start..start + cells.len());
    for (at, cell) in cells.iter().enumerate() {
        put(arrays, at, cell.clone());
    }
}

impl<P: Planar, V: Clone, const DEPTH: usize> Front<'_, P, V, DEPTH> {
    /// [`Front::fill`], for a result with fields of one type.
    #[inline(always)]
    pub fn fill_split<const N: usize, const L: usize, const FAR: bool>(
        self,
        offsets: [Offset; N],
        margins: Margins,
        hints: impl Fn() -> Hints<Hull<P>, FAR>,
        body: impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) where
        V: Fields<L>,
    {
        if const { !splitting_pays::<V, L>() } {
            return self.fill(offsets, margins, hints, body);
        }
        let axes = self.axes();
        let Work::Diagonal(piece) = self.0 else { return self.fill(offsets, margins, hints, body) };
        let inside = inlined(
            #[inline(always)]
            || Inside::new(axes, &hints(), margins),
        );
        piece.fill_split::<N, L, FAR>(inside, &offsets, &body);
    }
}

impl<P: Planar, V: Clone, const DEPTH: usize> Piece<'_, P, V, DEPTH> {
    #[inline(always)]
    fn fill_split<const N: usize, const L: usize, const FAR: bool>(
        &mut self,
        inside: impl Fn() -> Inside<P::X, P::DX, P::Y, P::DY>,
        offsets: &[Offset; N],
        body: &impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) where
        V: Fields<L>,
    {
        let Piece { hull, worker, origin, earlier, .. } = *self;
        let (cells, out, known) = (self.cells.clone(), &mut *self.out, &mut *self.known);
        let (pass, inner_pass) = (worker.slow(), worker.anchored());
        // The front that an offset reads, and how far back along it.
        let source = |n: usize| {
            let back = offsets[n].y.unsigned_abs();
            (&earlier[offsets[n].x + back - 1], back)
        };

        let mut served = cells.clone();
        unrolled::<N>(
            #[inline(always)]
            |n| {
                let (front, back) = source(n);
                served.ys = served.ys.start.max(front.known.start.saturating_add(back))
                    ..served.ys.end.min(front.known.end.saturating_add(back));
            },
        );
        let mut hinted = inside();
        served = hinted.cells_of(served).cells;
        let span = served.ys.clone();
        let len = span.len();

        let mut y = cells.ys.start;
        while y < cells.ys.end {
            if y == span.start && len > 0 {
                let (start, mut sources) = (y.wrapping_sub(origin), [[&[][..]; L]; N]);
                unrolled::<N>(
                    #[inline(always)]
                    |n| {
                        let (front, back) = source(n);
                        let first = (y - back).wrapping_sub(front.origin);
                        sources[n] = arrays_of(&front.values, first..first + len);
                    },
                );
                let own = &mut arrays_of_mut(out, start..start + len);
                if FAR {
                    forget_memory();
                    hinted = inside();
                }
                let is_filled = hinted.cells_of(served.clone()).each_cell(
                    len,
                    #[inline(always)]
                    |at, key| {
                        let held = each_of::<V, N>(
                            #[inline(always)]
                            |n| Some(cell_at(&sources[n], at)),
                        );
                        let near = neighbours_of::<P, V, N>(key, offsets, |n| held[n].as_ref());
                        let Some(value) = inner_pass.result_of(body, near, key) else {
                            return false;
                        };
                        put(own, at, value);
                        true
                    },
                );
                if !is_filled {
                    return;
                }
                y = span.end;
            } else {
                let key = (hull.0.key_at(cells.x_at(y)), hull.1.key_at(y));
                let held = each_of::<V, N>(
                    #[inline(always)]
                    |n| {
                        let (front, back) = source(n);
                        let at = y
                            .checked_sub(back)
                            .filter(|y| front.known.contains(y))?
                            .wrapping_sub(front.origin);
                        Some(cell_at(&arrays_of(&front.values, at..at + 1), 0))
                    },
                );
                let near = neighbours_of::<P, V, N>(key, offsets, |n| held[n].as_ref());
                let Some(value) = pass.result_of(body, near, key) else { return };
                let at = y.wrapping_sub(origin);
                put(&mut arrays_of_mut(out, at..at + 1), 0, value);
                y += 1;
            }
            known.end = y;
        }
    }
}

/// [`from_fn`], with no loop.
#[inline(always)]
fn each_of<V, const N: usize>(cell: impl Fn(usize) -> Option<V>) -> [Option<V>; N] {
    let mut cells = [const { None }; N];
    unrolled::<N>(
        #[inline(always)]
        |n| cells[n] = cell(n),
    );
    cells
}
