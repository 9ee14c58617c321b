//! For tracing: a block without the ends of its layers. If no call goes ahead along the second key,
//! a solution cannot come to the cells past the one that it is in. On average that halves the work.

use super::source::Archived;
use crate::shape::Shape;
use crate::sweep::archive::stretches::Stretches;
use crate::sweep::archive::tiling::forced_length;

/// Shorter layers are not worth a place each.
const SHORTEST_LAYER: usize = 256;

impl<S: Shape, V: Clone> Archived<'_, S, V> {
    /// [`Archived::fill_again`] in layers that end with `cell`, if they may. A read past them is
    /// unplanned, so a wrong plan costs only time.
    pub(super) fn fill_narrowly(
        &self,
        block: usize,
        cell: usize,
        mut results: Stretches<V>,
    ) -> Stretches<V> {
        let (archive, whole) = (self.archive, &self.table.shape);
        let is_long = whole.layer_len(0) >= SHORTEST_LAYER || forced_length().is_some();
        if S::RAGGED
            || !is_long
            || !archive.may_narrow.get()
            || archive.shelves.borrow().tiling.is_some()
        {
            return self.fill_again(block, Some(cell), results);
        }
        let mut shape = whole.clone();
        shape.end_layers_at(&whole.key_at(cell));
        let (wide, narrow) = (whole.layer_len(0), shape.layer_len(0));
        results.change_layers(wide, narrow);
        results = Archived { table: &self.table.empty_like(shape), ..*self }.fill_again(
            block,
            Some(cell),
            results,
        );
        results.change_layers(narrow, wide);
        archive.may_narrow.set(results.value_at(cell).is_some());
        results
    }
}
