//! The loops over many rows at once, for tables too small or too narrow for fronts to pay. No cell may be poisoned,
//! so a row takes little to start. Each loop has a function of its own, as the registers of one would not go round.

use std::cell::Cell;
use std::mem::needs_drop;
use std::ops::Range;

use super::neighbours::{Neighbours, Offset, neighbours_of};
use crate::frames::Caller;
use crate::limits::LONGEST_OFFSET;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::calls::{Calls, Worker};
use crate::sweep::machine::interior::{Inside, Margins};
use crate::sweep::machine::unrolled::unrolled;
use crate::table::recur::inlined;

/// Cells to fill, in a buffer with room for so many `rows`, of which the first is `top`. Any more take the place of the oldest.
#[derive(Clone)]
pub(super) struct Rectangle {
    /// The loops move its start past the rows that they fill.
    pub(super) xs: Range<usize>,
    pub(super) ys: Range<usize>,
    pub(super) top: usize,
    pub(super) rows: usize,
    pub(super) width: usize,
    pub(super) is_poisoned: bool,
}

/// Where a row begins in the buffer, and then those before it. Were they slices, the optimiser would lose sight of
/// the buffer, and load the body's data again for each cell.
type Starts = [usize; LONGEST_OFFSET + 1];

impl Rectangle {
    /// Those of the row before the first, from which [`Rectangle::next_row`] moves on.
    #[inline(always)]
    fn starts(&self, back: usize) -> Starts {
        let (slot, mut starts) = (self.xs.start - self.top, Starts::default());
        let mut start = self.width * if slot < self.rows { slot } else { slot % self.rows };
        unrolled::<LONGEST_OFFSET>(
            #[inline(always)]
            |row| {
                if row < back.max(1) {
                    start = if start == 0 { self.rows * self.width } else { start } - self.width;
                    starts[row] = start;
                }
            },
        );
        starts
    }

    #[inline(always)]
    fn next_row(&self, [a, b, c, d, _]: Starts) -> Starts {
        [if a + self.width == self.rows * self.width { 0 } else { a + self.width }, a, b, c, d]
    }

    /// Fills any cells, with a test for each neighbour.
    #[inline(always)]
    pub(super) fn fill_cells<P: Planar, V: Clone, const N: usize>(
        &mut self,
        (worker, (xs, ys), buffer): (&Worker<'_, P, V>, Hull<P>, &mut [V]),
        (offsets, Margins { x_back, .. }): (&[Offset; N], Margins),
        body: &impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) -> Option<()> {
        let (all, width, mut starts) = (self.clone(), self.width, self.starts(x_back));
        for x in all.xs.clone() {
            starts = all.next_row(starts);
            // The first cell has the placeholder already.
            for y in all.ys.start.max((x == 0).into())..all.ys.end.min(width) {
                let key = (xs.key_at(x), ys.key_at(y));
                let near = neighbours_of::<P, V, N>(
                    key,
                    offsets,
                    #[inline(always)]
                    |n| {
                        let (Offset { x: up, y: left }, cells) = (offsets[n], &*buffer);
                        let y = y.wrapping_add_signed(-left);
                        cells.get(starts[up].wrapping_add(y)).filter(|_| up <= x && y < width)
                    },
                );
                buffer[starts[0]..][..width][y] = worker.slow().result_of(body, near, key)?;
            }
        }
        self.xs.start = self.xs.end;
        Some(())
    }

    /// Fills whole rows that have all their neighbours but at their ends. It does nothing if they are not so.
    #[inline(always)]
    pub(super) fn fill_rows<P: Planar, V: Clone, const N: usize>(
        &mut self,
        (worker, (xs, ys), buffer): (&Worker<'_, P, V>, Hull<P>, &mut [V]),
        mut inside: Inside<P::X, P::DX, P::Y, P::DY>,
        (offsets, Margins { x_back, y_back, y_ahead }): (&[Offset; N], Margins),
        body: &impl Fn(&Calls<'_, P, V, Neighbours<'_, P::Key, V, N>>, Caller<'_>, P::Key) -> V,
    ) -> Option<()> {
        let (all, anchor, len) =
            (self.clone(), worker.anchor, self.width.saturating_sub(y_back + y_ahead));
        if len == 0
            || all.ys.len() < all.width
            || !inside.cut_to(all.xs.clone(), y_back..y_back + len)
        {
            return Some(());
        }
        let (width, mut starts) = (len.checked_add(y_back + y_ahead)?, all.starts(x_back));
        for x in all.xs.clone() {
            starts = all.next_row(starts);
            // Made here, these checks are not made for each cell.
            unrolled::<{ LONGEST_OFFSET + 1 }>(
                #[inline(always)]
                |row| {
                    if row <= x_back {
                        let _ = &buffer[starts[row]..][..width];
                    }
                },
            );
            // Each cell waits for the one before, which is best kept in a register. So is the one above that: with a
            // load there, a `min` is compiled to a branch that cannot be predicted. The `Cell` keeps the option's tag out of a `bool`.
            let has_registers = !needs_drop::<V>() && offsets[0].x == 0;
            let mut registers =
                has_registers.then(|| Cell::new([0, 1].map(|_| worker.placeholder().clone())));
            let mut fill = inlined(
                #[inline(always)]
                |y: usize, key, is_inner: bool| {
                    let (held, cells) =
                        (registers.as_mut().map(|registers| &*registers.get_mut()), &*buffer);
                    let row = |up: usize| &cells[starts[up]..][..width];
                    let near = neighbours_of::<P, V, N>(
                        key,
                        offsets,
                        #[inline(always)]
                        |n| match (offsets[n], held) {
                            (Offset { x, y: left }, _) if !is_inner => {
                                row(x).get(y.wrapping_add_signed(-left))
                            }
                            (Offset { x: x @ 0..=1, y: 1 }, Some(held)) => {
                                Some(anchor.load(&held[x]))
                            }
                            (Offset { x, y: left }, _) => {
                                Some(anchor.load(&row(x)[y.wrapping_add_signed(-left)]))
                            }
                        },
                    );
                    let pass = if is_inner { worker.anchored() } else { worker.slow() };
                    let Some(value) = pass.result_of(body, near, key) else { return false };
                    if let Some(registers) = &mut registers {
                        *registers.get_mut() = [value.clone(), row(x_back.min(1))[y].clone()];
                    }
                    buffer[starts[0]..][..width][y] = value;
                    true
                },
            );
            for y in 0..y_back {
                fill(y, (xs.key_at(x), ys.key_at(y)), false).then_some(())?;
            }
            let is_filled = inside.row(x)?.each_cell(
                len,
                #[inline(always)]
                |at, key| fill(y_back + at, key, true),
            );
            is_filled.then_some(())?;
            for y in (0..y_ahead).map(|at| y_back + len + at) {
                fill(y, (xs.key_at(x), ys.key_at(y)), false).then_some(())?;
            }
        }
        self.xs.start = self.xs.end;
        Some(())
    }
}
