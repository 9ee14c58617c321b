//! A stencil by [rectangles](super::rectangle).

use std::array::from_fn;
use std::mem::{needs_drop, size_of, take};

use super::front::{Front, Work};
use super::rectangle::Rectangle;
use crate::shape::planar::Planar;
use crate::sweep::calls::Worker;
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::stint::{Outcome, Sweep};

/// The rows that are filled at once for a handle take about this much.
const RECTANGLE_BYTES: usize = 8 << 10;

/// So many small results are padded sooner than they are allocated.
const FEW_ON_STACK: usize = 32;
const MOST_ON_STACK: usize = 128;

impl<P: Planar, V: Clone> Sweep<'_, P, V> {
    /// Calls reach `back` rows, and perhaps `ahead` to later columns.
    #[inline(always)]
    pub(super) fn by_rectangles<const DEPTH: usize>(
        &mut self,
        (back, ahead): (usize, bool),
        fill: &impl Fn(Front<'_, P, V, DEPTH>),
    ) -> Outcome {
        let worker = self.worker;
        let fill = |buffer: &mut [V], rectangle: Rectangle| {
            worker.fill_rectangle(buffer, rectangle, back, fill)
        };
        if !self.is_plain_call() {
            return self.rectangle_by_rectangle(back, &fill);
        }
        // It needs only the rows that are read, and if no call goes ahead, no column past its own.
        let (wide, goal) = (worker.shape.layer_len(0), self.cursor.end - 1);
        let (x, y) = if goal + 1 == worker.shape.cells() {
            (worker.shape.layer_count() - 1, wide - 1)
        } else {
            (goal / wide, goal % wide)
        };
        let width = if ahead { wide } else { y + 1 };
        let whole = x + usize::from(y + 1 == width);
        let all = Rectangle {
            xs: 0..whole,
            ys: 0..width,
            top: 0,
            rows: back + 1,
            width,
            is_poisoned: false,
        };
        let answer = worker.with_buffer(width.saturating_mul(back + 1), |buffer| {
            let last = Rectangle { xs: x..x + 1, ys: 0..y + 1, ..all };
            let is_filled = fill(buffer, all) && (whole > x || fill(buffer, last));
            is_filled.then(|| buffer[x % (back + 1) * width + y].clone())
        });
        let Some(answer) = answer else { return Outcome::Failed };
        self.finish_with(answer)
    }

    /// For a handle, whose sink wants the cells in order. The rows lie end to end, and the last few move to the front.
    #[inline(never)]
    fn rectangle_by_rectangle(
        &mut self,
        back: usize,
        fill: &dyn Fn(&mut [V], Rectangle) -> bool,
    ) -> Outcome {
        let (shape, until, width) =
            (self.worker.shape, self.cells().end, self.worker.shape.layer_len(0));
        let most = if needs_drop::<V>() { 0 } else { RECTANGLE_BYTES / size_of::<V>().max(1) };
        let held = &mut self.cursor.ring.single;
        while self.cursor.next < until {
            let (x, left) = (self.cursor.layer, until - self.cursor.next);
            let (y, top) = (self.cursor.next - x * width, x.saturating_sub(back));
            let (xs, ys) = if y > 0 || left < width {
                (x..x + 1, y..width.min(y + left))
            } else {
                (x..x + (left.min(most) / width).max(1), 0..width)
            };
            let (rows, end) = (xs.end - top, (xs.end - 1) * width + ys.end);
            let next_row = xs.end - usize::from(ys.end < width);
            self.worker.pad(&mut held.values, rows * width);
            if !fill(&mut held.values, Rectangle { xs, ys, top, rows, width, is_poisoned: false }) {
                return Outcome::Failed;
            }
            let start = std::mem::replace(&mut self.cursor.next, end);
            if end - start == shape.cells() && self.sink.wants_all() {
                self.sink.offer_all(take(&mut held.values), &[]);
                break;
            }
            self.sink.offer(start, &held.values[start - top * width..end - top * width]);
            let passed = next_row.saturating_sub(back) - top;
            for row in (0..back).filter(|_| passed > 0) {
                let (before, after) = held.values.split_at_mut((row + passed) * width);
                before[row * width..][..width].swap_with_slice(&mut after[..width]);
            }
            held.origin = (top + passed) * width;
            (held.known, self.cursor.layer) = (held.origin..end, next_row);
        }
        held.values.truncate(held.known.len());
        Outcome::Done
    }

    /// After a rectangle that had a poisoned cell: gives each row before it a buffer, to go on row by row.
    #[cold]
    pub(super) fn part_into_rows<const BACK: usize>(&mut self) {
        let (x, width) = (self.cursor.layer, self.worker.shape.layer_len(0));
        let (rows, turns) = (take(&mut self.cursor.ring.single), self.cursor.ring.turns::<BACK>());
        for (values, row) in rows.values.chunks(width).zip(x.saturating_sub(BACK)..=x) {
            let buffer =
                if row < x { &mut *turns.earlier[x - row - 1] } else { &mut *turns.newest };
            let known = 0..width.min(self.cursor.next - row * width);
            (buffer.values, buffer.base, buffer.known) = (values.to_vec(), row * width, known);
        }
    }
}

impl<P: Planar, V: Clone> Worker<'_, P, V> {
    #[inline(always)]
    fn with_buffer<R>(&self, len: usize, work: impl FnOnce(&mut [V]) -> R) -> R {
        if const { size_of::<V>() <= 8 && !needs_drop::<V>() } {
            return self.with_small_buffer(len, work);
        }
        work(&mut self.padded(len))
    }

    /// Apart, as a debug build would have room for arrays of large results, though it never makes them.
    #[inline]
    fn with_small_buffer<R>(&self, len: usize, work: impl FnOnce(&mut [V]) -> R) -> R {
        let (mut few, mut many, mut all);
        let placeholder = self.placeholder().clone();
        work(if len <= FEW_ON_STACK {
            few = from_fn::<_, FEW_ON_STACK, _>(|_| placeholder.clone());
            &mut few[..len]
        } else if len <= MOST_ON_STACK {
            many = from_fn::<_, MOST_ON_STACK, _>(|_| placeholder.clone());
            &mut many[..len]
        } else {
            all = self.padded(len);
            &mut all
        })
    }

    /// Returns whether no cell was poisoned.
    #[inline]
    fn fill_rectangle<const DEPTH: usize>(
        &self,
        buffer: &mut [V],
        mut rectangle: Rectangle,
        back: usize,
        fill: &impl Fn(Front<'_, P, V, DEPTH>),
    ) -> bool {
        let (end, rectangle) = (rectangle.xs.end, &mut rectangle);
        for until in [end.min(back.max(1)), end] {
            rectangle.xs.end = until;
            if until > back.max(1) && !rectangle.xs.is_empty() {
                with_baseline(
                    self.shape,
                    fill,
                    buffer,
                    &mut *rectangle,
                    #[inline(always)]
                    move |shape, fill, buffer, rectangle| {
                        fill(Front(Work::Rows(&mut (self, shape.hull(), buffer, rectangle))));
                    },
                );
            }
            if !(rectangle.xs.is_empty() || rectangle.is_poisoned) {
                with_baseline(
                    self.shape,
                    fill,
                    buffer,
                    &mut *rectangle,
                    #[inline(always)]
                    move |shape, fill, buffer, rectangle| {
                        fill(Front(Work::Cells(&mut (self, shape.hull(), buffer, rectangle))));
                    },
                );
            }
            if rectangle.is_poisoned {
                return false;
            }
        }
        true
    }
}
