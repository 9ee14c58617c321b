//! One key, whose calls reach back at most `BACK` cells: holds just those.

use std::array::from_fn;
use std::mem::size_of;
use std::ops::Range;
use std::slice::from_ref;

use super::plan::WindowPlan;
use crate::frames::Caller;
use crate::shape::Axis;
use crate::sweep::calls::{Calls, Reader};
use crate::sweep::sink::Sink;
use crate::sweep::stint::{Outcome, Sweep};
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

/// The inverse, before the cell `next`; `None` if the slot is yet to be filled.
#[inline(always)]
fn cell_in<V, const BACK: usize>(slot: usize, next: usize) -> Option<usize> {
    next.checked_sub(if is_shifted::<V, BACK>() {
        BACK - slot
    } else {
        (next + BACK - 1 - slot) % BACK + 1
    })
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

impl<S: Axis, V: Clone> Sweep<'_, S, V> {
    #[inline]
    pub fn window<const BACK: usize>(
        &mut self,
        _: WindowPlan<BACK>,
        body: impl Fn(&Calls<'_, S, V, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        // By slots, as an index that is not a constant would keep the values out of registers.
        if is_shifted::<V, BACK>() {
            let first =
                |sweep: &Self| from_fn::<_, BACK, _>(|slot| sweep.in_slot::<BACK>(slot).clone());
            return self.window_in(first, &body);
        }
        self.window_in(Self::window_ring::<BACK>, &body)
    }

    /// What a slot of the window holds as a stint begins.
    #[inline(never)]
    fn in_slot<const BACK: usize>(&self, slot: usize) -> &V {
        let held = &self.cursor.ring.single;
        cell_in::<V, BACK>(slot, self.cursor.next)
            .map_or(self.worker.placeholder(), |cell| &held.values[cell - held.origin])
    }

    fn window_ring<const BACK: usize>(&self) -> Vec<V> {
        let mut values = self.worker.padded(BACK.min(self.cursor.end));
        for (slot, value) in values.iter_mut().enumerate().take(self.cursor.next) {
            value.clone_from(self.in_slot::<BACK>(slot));
        }
        values
    }

    #[inline(never)]
    fn window_in<Values: AsMut<[V]>, const BACK: usize>(
        &mut self,
        first_values: impl FnOnce(&Self) -> Values,
        body: &impl Fn(&Calls<'_, S, V, Window<'_, S, V, BACK>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        let (shape, pass, Range { start, end }) =
            (*self.worker.shape, self.worker.slow(), self.cells());
        let (mut values, wanted, sink) = (first_values(self), self.sink.wanted(), &mut *self.sink);
        let values = values.as_mut();
        if start == 0 {
            offer(sink, 0, self.worker.placeholder());
        }
        let mut slide = inlined(
            #[inline(always)]
            |cells: Range<usize>, values: &mut [V], is_full: bool| {
                for cell in cells {
                    let filled = if is_full { BACK } else { cell };
                    let reader = Window { key: shape.key_at(cell), cell, filled, values };
                    let Some(value) = pass.result_of(body, reader, shape.key_at(cell)) else {
                        return Err(cell);
                    };
                    if cell.wrapping_sub(wanted.start) < wanted.end - wanted.start {
                        // A reference to the value itself would take it out of its register.
                        let copy = value.clone();
                        offer(sink, cell, &copy);
                    }
                    if is_shifted::<V, BACK>() {
                        for slot in 1..BACK {
                            values.swap(slot - 1, slot);
                        }
                    }
                    values[window_slot::<V, BACK>(cell + 1, 1)] = value;
                }
                Ok(())
            },
        );
        let mut slid = slide(start.max(1)..end.min(BACK), values, false);
        if let (Ok(()), Some(values)) = (slid, values.get_mut(..BACK)) {
            slid = slide(start.max(BACK)..end, values, true);
        }
        let next = slid.err().unwrap_or(end);
        if !self.cursor.has_goal {
            let held = &mut self.cursor.ring.single;
            (held.origin, held.known) =
                (next.saturating_sub(BACK), next.saturating_sub(BACK)..next);
            self.worker.pad(&mut held.values, held.known.len());
            for (slot, value) in values.iter().enumerate() {
                if let Some(cell) = cell_in::<V, BACK>(slot, next) {
                    held.values[cell - held.origin] = value.clone();
                }
            }
        }
        self.cursor.next = next;
        Outcome::done_if(slid.is_ok())
    }
}

#[inline(never)]
fn offer<V: Clone>(sink: &mut Sink<V>, cell: usize, value: &V) {
    sink.offer(cell, from_ref(value));
}
