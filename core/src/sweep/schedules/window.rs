//! One key, whose calls reach back at most `BACK` cells: holds just those.

use std::mem::size_of;
use std::ops::Range;
use std::slice::from_ref;

use crate::frames::Caller;
use crate::shape::Axis;
use crate::sweep::recovery::{Calls, Reader};
use crate::sweep::retention::Retainer;
use crate::sweep::run::{Sweep, Worker};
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
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        let back = S::layers_between(key, &self.key);
        if back.wrapping_sub(1) < self.filled {
            Some(pick(&self.values[window_slot::<V, BACK>(self.cell, back)]))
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
        let worker = &self.run.worker;
        self.run.in_legs(BACK, &mut |retainer| {
            if is_shifted::<V, BACK>() {
                let padded = || std::array::from_fn::<_, BACK, _>(|_| worker.first_value.clone());
                worker.window_in(retainer, padded, &body)
            } else {
                worker.window_in(retainer, || self.run.padded(BACK.min(retainer.wanted.end)), &body)
            }
        });
    }
}

impl<S: Axis, V: Clone> Worker<'_, S, V> {
    /// Returns whether no cell was lost.
    #[inline(never)]
    fn window_in<Values: AsMut<[V]>, const BACK: usize>(
        &self,
        retainer: &Retainer<'_, V>,
        padded: impl FnOnce() -> Values,
        body: &impl Fn(&Calls<'_, S, V, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) -> bool {
        let (shape, pass, first) = (*self.shape, self.recovery.careful(), retainer.first_layer);
        let (mut values, wanted) = (padded(), retainer.wanted.clone());
        let values = values.as_mut();
        if first == 0 {
            retainer.offer(0, from_ref(self.first_value));
        }
        // A window ends at a lost cell, so what it has before is one stretch.
        if let Some(&(start, earlier)) = retainer.earlier.first() {
            for (slot, value) in values.iter_mut().enumerate() {
                let back = if is_shifted::<V, BACK>() {
                    BACK - slot
                } else {
                    (first + BACK - 1 - slot) % BACK + 1
                };
                if let Some(at) = (first - start).checked_sub(back) {
                    value.clone_from(&earlier[at]);
                }
            }
        }
        let slide = inlined(
            #[inline(always)]
            |cells: Range<usize>, values: &mut [V], is_full: bool| {
                for cell in cells {
                    let filled = if is_full { BACK } else { cell };
                    let reader = Window { key: shape.key_at(cell), cell, filled, values };
                    let Some(value) = pass.result_of(body, reader, shape.key_at(cell)) else {
                        return false;
                    };
                    if cell >= wanted.start {
                        // A reference to the value itself would take it out of its register.
                        let copy = value.clone();
                        (retainer.take)(cell, from_ref(&copy));
                    }
                    if is_shifted::<V, BACK>() {
                        for slot in 1..BACK {
                            values.swap(slot - 1, slot);
                        }
                    }
                    values[window_slot::<V, BACK>(cell + 1, 1)] = value;
                }
                true
            },
        );
        self.in_stints(
            first.max(1)..wanted.end,
            #[inline(always)]
            |Range { start, end }| {
                slide(start..end.min(BACK), values, false)
                    && values
                        .get_mut(..BACK)
                        .is_none_or(|values| slide(start.max(BACK)..end, values, true))
            },
        )
    }
}
