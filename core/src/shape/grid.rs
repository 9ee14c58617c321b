//! A shape with the same axis inside each of its cells.

use std::ops::Range;

use super::{Axis, Shape};
use crate::facts::all_below;

/// [`Shape::visit`] for one row, which is `len` cells from `start`. `each` gets places in the row.
#[inline(always)]
pub(super) fn visit_row(
    part: &Range<usize>,
    start: usize,
    len: usize,
    each: impl FnMut(usize) -> bool,
) -> bool {
    all_below(part.start.saturating_sub(start)..part.end.saturating_sub(start), len, each)
}

impl<Outer: Shape, Inner: Axis> Shape for (Outer, Inner) {
    const RAGGED: bool = Outer::RAGGED;
    const IS_REVERSIBLE: bool = Outer::IS_REVERSIBLE || Inner::IS_REVERSIBLE;

    #[inline(always)]
    fn cells(&self) -> usize {
        self.0.cells().saturating_mul(self.1.cells())
    }

    #[inline(always)]
    fn locate(&self, key: &Self::Key) -> Option<usize> {
        // It wraps only for a shape that is too large to have any cells allocated.
        let row = self.0.locate(&key.0)?.wrapping_mul(self.1.cells());
        Some(row.wrapping_add(self.1.locate(&key.1)?))
    }

    #[inline]
    fn key_at(&self, cell: usize) -> Self::Key {
        (self.0.key_at(cell / self.1.cells()), self.1.key_at(cell % self.1.cells()))
    }

    fn emptied(&self) -> Self {
        (self.0.emptied(), self.1.emptied())
    }

    fn ranges(&self) -> String {
        format!("{}, {}", self.0.ranges(), self.1.ranges())
    }

    fn stray(&self, key: &Self::Key) -> Option<String> {
        self.0.stray(&key.0).or_else(|| self.1.stray(&key.1))
    }

    #[inline(always)]
    fn layer_count(&self) -> usize {
        self.0.layer_count()
    }

    #[inline(always)]
    fn layer_start(&self, layer: usize) -> usize {
        self.0.layer_start(layer) * self.1.cells()
    }

    #[inline(always)]
    fn layer_len(&self, layer: usize) -> usize {
        self.0.layer_len(layer) * self.1.cells()
    }

    #[inline(always)]
    fn layers_between(earlier: &Self::Key, key: &Self::Key) -> usize {
        Outer::layers_between(&earlier.0, &key.0)
    }

    #[inline(always)]
    fn locate_in_layer(&self, key: &Self::Key) -> Option<usize> {
        Some(self.0.locate_in_layer(&key.0)? * self.1.cells() + self.1.locate(&key.1)?)
    }

    #[inline(always)]
    fn visit(
        &self,
        layer: usize,
        part: Range<usize>,
        mut each: impl FnMut(usize, Self::Key) -> bool,
    ) -> bool {
        let width = self.1.cells();
        self.0.visit(
            layer,
            0..usize::MAX,
            #[inline(always)]
            |row, outer| {
                visit_row(
                    &part,
                    row * width,
                    width,
                    #[inline(always)]
                    |at| each(row * width + at, (Outer::copy(&outer), self.1.key_at(at))),
                )
            },
        )
    }

    fn on_in_row(key: &Self::Key, steps: usize) -> Option<Self::Key> {
        Some((Outer::copy(&key.0), Inner::on_in_row(&key.1, steps)?))
    }

    fn positions_of(key: &Self::Key) -> [isize; 2] {
        [Outer::positions_of(&key.0)[0], Inner::positions_of(&key.1)[1]]
    }

    fn stretch_to(&mut self, key: &Self::Key) {
        self.0.stretch_to(&key.0);
        self.1.stretch_to(&key.1);
    }

    fn reversed(&self) -> Self {
        (self.0.reversed(), self.1.reversed())
    }

    fn end_layers_at(&mut self, key: &Self::Key) {
        if self.0.layer_len(0) == 1 { self.1.end_at(&key.1) } else { self.0.end_layers_at(&key.0) }
    }
}
