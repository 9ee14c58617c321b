//! One key, whose calls reach back at most `BACK` cells: holds just those.

use std::mem::size_of;
use std::ops::Range;

use crate::frames::Caller;
use crate::shape::Axis;
use crate::sweep::recovery::{Calls, Reader};
use crate::sweep::run::Sweep;
use crate::table::recur::inlined;

/// A window this small is shifted along, and so stays in registers. Any other is a ring on the heap.
#[inline(always)]
fn is_shifted<V, const BACK: usize>() -> bool {
    BACK <= 8 && BACK * size_of::<V>() <= 256
}

/// Where the value `back` cells before `cell` is held.
#[inline(always)]
fn window_slot<V, const BACK: usize>(cell: usize, back: usize) -> usize {
    if is_shifted::<V, BACK>() { BACK - back } else { (cell - back) % BACK }
}

pub struct Window<'a, S: Axis, V, const BACK: usize> {
    key: S::Key,
    cell: usize,
    /// How many of the values are real.
    filled: usize,
    values: &'a [V],
}

impl<S: Axis, V: Clone, const BACK: usize> Reader<S::Key, V> for Window<'_, S, V, BACK> {
    #[inline(always)]
    fn held(&self, key: &S::Key) -> Option<V> {
        let back = S::layers_between(key, &self.key);
        if back.wrapping_sub(1) < self.filled {
            Some(self.values[window_slot::<V, BACK>(self.cell, back)].clone())
        } else {
            None
        }
    }
}

impl<S: Axis, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    #[inline]
    pub fn window<const BACK: usize>(
        &self,
        body: impl Fn(&Calls<'_, S, V, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) {
        if is_shifted::<V, BACK>() {
            self.window_in(
                |_| std::array::from_fn::<_, BACK, _>(|_| self.run.worker.first_value.clone()),
                body,
            );
        } else {
            self.window_in(|cells| self.run.padded(BACK.min(cells)), body);
        }
    }

    #[inline(never)]
    fn window_in<Values: AsMut<[V]>, const BACK: usize>(
        &self,
        padded: impl FnOnce(usize) -> Values,
        body: impl Fn(&Calls<'_, S, V, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) -> Option<()> {
        let (shape, pass, retainer) =
            (self.run.table.shape, self.run.worker.recovery.careful(), self.run.retainer(BACK));
        let (mut values, wanted) = (padded(retainer.wanted.end), retainer.wanted.clone());
        let values = values.as_mut();
        retainer.offer(0, &values[..1]);
        let slide = inlined(
            #[inline(always)]
            |cells: Range<usize>, values: &mut [V], is_full: bool| {
                for cell in cells {
                    let filled = if is_full { BACK } else { cell };
                    let reader = Window { key: shape.key_at(cell), cell, filled, values };
                    let value = pass.result_of(&body, reader, shape.key_at(cell))?;
                    if cell >= wanted.start {
                        retainer.keep_cell(cell, &value);
                    }
                    if is_shifted::<V, BACK>() {
                        for slot in 1..BACK {
                            values.swap(slot - 1, slot);
                        }
                    }
                    values[window_slot::<V, BACK>(cell + 1, 1)] = value;
                }
                Some(())
            },
        );
        slide(1..values.len().min(wanted.end), values, false)?;
        slide(BACK..wanted.end, values.get_mut(..BACK)?, true)
    }
}
