//! One key, whose calls reach back at most `BACK` cells: holds just those.

use crate::frames::Caller;
use crate::shape::Axis;
use crate::sweep::reader::{Calls, Careful, Reader};
use crate::sweep::run::Sweep;

/// Up to this many values are shifted along, and so stay in registers. More form a ring.
const SHIFTED: usize = 8;

/// Where the value `back` cells before `cell` is held.
#[inline(always)]
fn window_slot<const BACK: usize>(cell: usize, back: usize) -> usize {
    if BACK <= SHIFTED { BACK - back } else { (cell - back) % BACK }
}

pub struct Window<'a, S: Axis, V, const BACK: usize> {
    key: S::Key,
    cell: usize,
    values: &'a [V; BACK],
}

impl<S: Axis, V: Clone, const BACK: usize> Reader for Window<'_, S, V, BACK> {
    type Key = S::Key;
    type Value = V;

    #[inline(always)]
    fn held(&self, key: &S::Key) -> Option<&V> {
        let back = S::layers_between(key, &self.key);
        if (1..=BACK).contains(&back) {
            Some(&self.values[window_slot::<BACK>(self.cell, back)])
        } else {
            None
        }
    }
}

impl<S: Axis, V: Clone, F> Sweep<'_, S, V, F> {
    pub fn window<const BACK: usize>(
        &self,
        body: impl Fn(&Careful<'_, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) {
        let (shape, top_down, retainer) =
            (self.table.shape, self.worker.top_down, self.retainer(BACK));
        let (len, wanted) = (shape.cells(), retainer.wanted.clone());
        // Cells before the window is full go top-down, so that every slot is real after them.
        let mut values = std::array::from_fn(|cell| top_down(shape.key_at(cell.min(len - 1))));
        for cell in BACK..len {
            let reader = Window { key: shape.key_at(cell), cell, values: &values };
            let value = body(&Calls { reader, top_down }, None, shape.key_at(cell));
            if wanted.contains(&cell) {
                retainer.store(cell, &value);
            }
            if BACK <= SHIFTED {
                for slot in 1..BACK {
                    values.swap(slot - 1, slot);
                }
            }
            values[window_slot::<BACK>(cell + 1, 1)] = value;
        }
    }
}
