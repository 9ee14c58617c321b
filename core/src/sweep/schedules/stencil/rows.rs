//! A stencil row by row. Each row is known on one stretch: cells that are poisoned before it are skipped, and the first
//! one after it ends the row.

use std::slice::from_ref;

use super::front::Extension;
use crate::shape::planar::Planar;
use crate::sweep::stint::{Outcome, Sweep};

/// A shorter row takes longer to start than to fill.
const SHORTEST_ROW: usize = 64;

impl<P: Planar, V: Clone> Sweep<'_, P, V> {
    /// Whether rectangles would do better, and have not been given up.
    #[inline]
    pub(super) fn has_short_rows(&self) -> bool {
        self.worker.shape.layer_len(0) < SHORTEST_ROW && !self.cursor.ring.takes_turns()
    }

    #[inline(never)]
    pub(super) fn row_by_row<const BACK: usize>(
        &mut self,
        extend: &Extension<'_, P, V, BACK>,
    ) -> Outcome {
        let (worker, shape, until) = (self.worker, self.worker.shape, self.cells().end);
        let (hull, mut turns) = (shape.hull(), self.cursor.ring.turns::<BACK>());
        while self.cursor.next < until {
            let (newest, earlier) = (&mut *turns.newest, &turns.earlier);
            let x = self.cursor.layer;
            let (row, first_cell) = (shape.row_in(&hull, x), shape.layer_start(x));
            let from = row.start + (self.cursor.next - first_cell);
            let mut end = row.start + row.len().min(until - first_cell);
            if from == row.start {
                let (base, before) = (earlier[0].base, earlier[0].known.start);
                let was_poisoned = x > 0 && base.wrapping_add(before) > shape.layer_start(x - 1);
                let start =
                    if was_poisoned { (before - 1).clamp(row.start, row.end) } else { row.start };
                worker.open(newest, row.clone(), Some(start));
                (newest.base, newest.known) = (first_cell.wrapping_sub(row.start), start..start);
                if first_cell == 0 && start < end {
                    newest.put(start, from_ref(worker.placeholder()), None);
                    newest.known.end += 1;
                }
            }
            while newest.known.end < end {
                let ys = newest.known.end..end;
                worker.until_poisoned(|| extend(worker, &hull, (newest, earlier), (x, ys)));
                let known = &mut newest.known;
                if known.end == end {
                    break;
                } else if !worker.may_go_on() || known.start + 1 == row.end {
                    return Outcome::Failed;
                } else if known.start < known.end {
                    end = row.end;
                    break;
                }
                *known = known.end + 1..known.end + 1;
            }
            if from.max(newest.known.start) < newest.known.end {
                newest.offer(from.max(newest.known.start)..newest.known.end, self.sink);
            }
            self.cursor.next = first_cell + (end - row.start);
            if end == row.end {
                turns.turn();
                self.cursor.layer += 1;
            }
        }
        Outcome::Done
    }
}
