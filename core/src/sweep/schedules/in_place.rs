//! Calls in no known order: each key in turn, top-down, in the table itself.
//!
//! The table is the reader and retains everything, so no read is unplanned. That makes this the
//! careful pass of the schedules that hold every cell.

use crate::frames::Caller;
use crate::shape::Shape;
use crate::sweep::run::Sweep;
use crate::table::array::ArrayTable;
use crate::table::recur::{Miss, Recur, TiedBody};

impl<S: Shape, V: Clone, F> Sweep<'_, S, V, F>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, S::Key) -> V,
{
    pub fn in_place(&self) {
        let (table, tied) = (self.table, TiedBody { table: self.table, body: self.body });
        for layer in 0..table.shape.layer_count() {
            let start = table.shape.layer_start(layer);
            table.shape.visit(layer, 0..usize::MAX, |at, key| {
                if table.cells.read(start + at).is_none() {
                    tied.miss(start + at, None, key);
                }
            });
        }
    }
}
