//! A rectangle, row by row, for tables too small or too narrow for anti-diagonals. No call
//! goes forward along either key, and no cell may be lost, so a row takes little to start.

use std::mem::{needs_drop, swap, take};
use std::ops::Range;

use super::neighbours::{Neighbours, Offset, neighbours_of};
use crate::frames::Caller;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::machine::interior::{Inside, Margins};
use crate::sweep::machine::unrolled::unrolled;
use crate::sweep::recovery::{Calls, Recovery};
use crate::table::recur::inlined;

pub(crate) struct Block<'a, P: Planar, V> {
    pub(crate) hull: &'a Hull<P>,
    pub(crate) recovery: &'a Recovery<'a, P, V>,
    /// A row that is padded with the value of the first cell, and the `DEPTH` before `first_row`.
    pub(crate) room: &'a mut [V],
    pub(crate) first_row: usize,
    pub(crate) height: usize,
    pub(crate) width: usize,
    /// Is given the rows that are held at the end, each with its rank.
    pub(crate) finish: &'a dyn Fn(usize, &[V]),
}

impl<P: Planar, V: Clone> Block<'_, P, V> {
    /// `None` if a cell is lost.
    #[inline(always)]
    pub(super) fn fill<const N: usize, const DEPTH: usize>(
        &mut self,
        mut inside: Inside<P::X, P::DX, P::Y, P::DY>,
        (offsets, Margins { x_back, y_back, .. }): (&[Offset; N], Margins),
        body: &impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) -> Option<()> {
        let Block { hull: &(xs, ys), recovery, first_row, height, width, finish, .. } = *self;
        let (pass, mut room) = (recovery.careful(), &mut *self.room);
        assert!(offsets.iter().all(|&Offset { x, y }| y > 0 || y == 0 && x > 0));
        let mut next_row = |_| {
            let (row, rest) = take(&mut room).split_at_mut(width);
            room = rest;
            row
        };
        let (mut row, mut earlier) = (next_row(0), std::array::from_fn::<_, DEPTH, _>(next_row));
        let span = inside.cut(x_back..height, y_back..width);
        let len = span.len();
        let edge = inlined(
            #[inline(always)]
            |x, cells: Range<usize>, row: &mut [V], earlier: &[&mut [V]; DEPTH]| {
                for y in cells {
                    let near = neighbours_of::<P, V, N>(
                        (xs.key_at(x), ys.key_at(y)),
                        offsets,
                        #[inline(always)]
                        |n| {
                            let back = Some(offsets[n].x).filter(|&back| back <= x)?;
                            let source = if back == 0 { &*row } else { &*earlier[back - 1] };
                            source.get(y.checked_sub(offsets[n].y.unsigned_abs())?)
                        },
                    );
                    row[y] = pass.result_of(body, near, (xs.key_at(x), ys.key_at(y)))?;
                }
                Some(())
            },
        );
        for x in first_row..height {
            let mut rest = usize::from(x == 0)..width;
            if let Some(interior) = inside.row(x).filter(|_| len > 0) {
                edge(x, rest.start..span.start, row, &earlier)?;
                let mut above = [&[][..]; N];
                unrolled::<N>(
                    #[inline(always)]
                    |n| {
                        if let Some(back) = offsets[n].x.checked_sub(1) {
                            above[n] =
                                &earlier[back][span.start - offsets[n].y.unsigned_abs()..][..len];
                        }
                    },
                );
                let own = &mut row[span.start - y_back..]
                    [..len.checked_add(y_back).expect("a short row")];
                // Each cell waits for the one before, which is best kept in a register. So is the
                // corner: with a load there, a `min` is compiled to a branch that cannot be predicted.
                let mut left = (!needs_drop::<V>()).then(|| own[y_back - 1].clone());
                let up =
                    (x_back > 0 && !needs_drop::<V>()).then(|| &earlier[0][span.start..][..len]);
                let mut corner = up.map(|_| earlier[0][span.start - 1].clone());
                let is_filled = interior.each_cell(
                    len,
                    #[inline(always)]
                    |at, key| {
                        let near = neighbours_of::<P, V, N>(
                            key,
                            offsets,
                            #[inline(always)]
                            |n| match offsets[n] {
                                Offset { x: 0, y: 1 } if left.is_some() => left.as_ref(),
                                Offset { x: 1, y: 1 } if corner.is_some() => corner.as_ref(),
                                Offset { x: 0, y } => Some(&own[at + y_back - y.unsigned_abs()]),
                                _ => Some(&above[n][at]),
                            },
                        );
                        let Some(value) = pass.result_of(body, near, key) else { return false };
                        left = left.is_some().then(|| value.clone());
                        corner = up.map(|up| up[at].clone());
                        own[at + y_back] = value;
                        true
                    },
                );
                is_filled.then_some(())?;
                rest.start = span.end;
            }
            edge(x, rest, row, &earlier)?;
            for held in &mut earlier {
                swap(held, &mut row);
            }
        }
        for x in height.saturating_sub(DEPTH)..height {
            finish(x, earlier[height - 1 - x]);
        }
        Some(())
    }
}
