//! One key, whose calls reach back at most `BACK` cells: keeps just those.

use super::unplanned::unplanned;
use super::{Sweep, TopDown};
use crate::caller::Caller;
use crate::shape::Axis;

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
    top_down: TopDown<'a, S, V>,
}

impl<S: Axis, V: Clone, const BACK: usize> Window<'_, S, V, BACK> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: S::Key) -> V {
        let back = S::layers_between(&key, &self.key);
        if (1..=BACK).contains(&back) {
            self.values[window_slot::<BACK>(self.cell, back)].clone()
        } else {
            unplanned::<false, _, _>(self.top_down, key)
        }
    }
}

impl<S: Axis, V: Clone, F> Sweep<'_, S, V, F> {
    pub fn window<const BACK: usize, G>(&self, body: G)
    where
        G: Fn(&Window<'_, S, V, BACK>, Caller<'_>, S::Key) -> V,
    {
        let (shape, top_down) = (self.table.shape, self.top_down);
        let len = shape.cells();
        // Cells before the window is full go top-down, so that every slot is real after them.
        let mut values = std::array::from_fn(|cell| top_down(shape.key_at(cell.min(len - 1))));
        let mut advance = |cell: usize, wanted: bool| {
            let window = Window { key: shape.key_at(cell), cell, values: &values, top_down };
            let value = body(&window, None, shape.key_at(cell));
            if wanted {
                self.store(cell, &value);
            }
            if BACK <= SHIFTED {
                for slot in 1..BACK {
                    values.swap(slot - 1, slot);
                }
            }
            values[window_slot::<BACK>(cell + 1, 1)] = value;
        };
        let wanted = match self.root {
            _ if self.lasting => 0..len,
            Some(root) => root..root + 1,
            None => len.saturating_sub(BACK)..len,
        };
        for cell in BACK..len {
            advance(cell, wanted.contains(&cell));
        }
    }
}
