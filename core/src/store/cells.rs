//! Array storage: cells that are written once, at a byte each beside their value.
//!
//! The states start as zeroed memory and the values as uninitialised memory, so the system maps
//! only the pages that a solve touches. A `Vec<Option<V>>` would write every cell up front, and
//! for `u64` take twice the space.
#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed};
use std::cell::{Cell, UnsafeCell};
use std::mem::{MaybeUninit, forget, needs_drop, size_of, take};

use crate::facts::rarely;
use crate::stack::with_room_to_drop;

const VACANT: u8 = 0;
const RUNNING: u8 = 1;
const DONE: u8 = 2;

/// Up to this many states are cleared by hand, as allocators serve small zeroed blocks slowly.
const SMALL: usize = 1024;

/// Invariants: both lists have one length; a value is initialised exactly when its state is
/// `DONE`, which is final; and a cell is `RUNNING` while its only [`Claim`] exists.
pub(crate) struct Cells<V> {
    states: Vec<Cell<u8>>,
    values: Vec<UnsafeCell<MaybeUninit<V>>>,
    pub(crate) filled: Cell<usize>,
}

impl<V> Cells<V> {
    /// Cells that are all done. They take over the memory of `values`.
    pub(crate) fn holding(values: Vec<V>) -> Self {
        let (states, filled) = (vec![Cell::new(DONE); values.len()], Cell::new(values.len()));
        let values = values.into_iter().map(|value| UnsafeCell::new(MaybeUninit::new(value)));
        Cells { states, values: values.collect(), filled }
    }

    /// `None` if the memory cannot be had.
    #[inline]
    #[allow(clippy::same_length_and_capacity)]
    pub(crate) fn allocate(len: usize) -> Option<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(len).ok()?;
        let states = if len <= SMALL {
            vec![Cell::new(VACANT); len]
        } else {
            let layout = Layout::array::<u8>(len).ok()?;
            // SAFETY: the layout's size is not zero.
            let start = std::ptr::NonNull::new(unsafe { alloc_zeroed(layout) })?;
            // SAFETY: the global allocator gave `len` zeroed bytes, and `Cell<u8>` is laid out as `u8`.
            unsafe { Vec::from_raw_parts(start.as_ptr().cast(), len, len) }
        };
        // SAFETY: the capacity is reserved, and `MaybeUninit` needs no initialising.
        unsafe { values.set_len(len) };
        Some(Cells { states, values, filled: Cell::new(0) })
    }

    #[inline(always)]
    pub(crate) fn done(&self) -> DoneCells<'_, V> {
        DoneCells { states: &self.states, values: &self.values }
    }

    /// The right to fill a cell, if it exists and is neither done nor claimed.
    #[inline(always)]
    pub(crate) fn claim(&self, at: usize) -> Option<Claim<'_, V>> {
        let state = self.states.get(at).filter(|state| state.get() == VACANT)?;
        state.set(RUNNING);
        Some(Claim { cells: self, at })
    }

    pub(crate) fn bytes_taken(&self) -> usize {
        self.states.len() * (size_of::<V>() + 1)
    }
}

impl<V> Drop for Cells<V> {
    fn drop(&mut self) {
        if !needs_drop::<V>() {
            return;
        }
        let cells = take(&mut self.values).into_iter().zip(&self.states);
        let done = cells.filter(|(_, state)| state.get() == DONE).take(self.filled.get());
        // SAFETY: a `DONE` value is initialised.
        let values = done.map(|(value, _)| unsafe { value.into_inner().assume_init() });
        // A list goes on to drop the rest if one of them panics.
        with_room_to_drop::<V, _>(self.filled.get(), || drop(values.collect::<Vec<_>>()));
    }
}

/// The two lists of some [`Cells`].
pub(crate) struct DoneCells<'a, V> {
    states: &'a [Cell<u8>],
    values: &'a [UnsafeCell<MaybeUninit<V>>],
}

impl<'a, V> DoneCells<'a, V> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        DoneCells { states: &[], values: &[] }
    }

    #[inline(always)]
    pub(crate) fn read(&self, at: usize) -> Option<&'a V> {
        if at >= self.states.len() || self.states[at].get() != DONE {
            rarely();
            return None;
        }
        // SAFETY: `at` is in bounds, and a `DONE` value is initialised and never written again.
        Some(unsafe { (*self.values.get_unchecked(at).get()).assume_init_ref() })
    }
}

/// A cell being computed; `at` is in bounds. Dropped unfilled, it makes the cell vacant again.
pub(crate) struct Claim<'a, V> {
    cells: &'a Cells<V>,
    at: usize,
}

impl<V> Claim<'_, V> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(self, value: V) {
        let Claim { cells, at } = self;
        forget(self);
        // SAFETY: `at` is in bounds. The cell is not `DONE`, so no reference to its value exists.
        unsafe {
            cells.values.get_unchecked(at).get().write(MaybeUninit::new(value));
            cells.states.get_unchecked(at).set(DONE);
        }
        cells.filled.set(cells.filled.get() + 1);
    }
}

impl<V> Drop for Claim<'_, V> {
    #[inline]
    fn drop(&mut self) {
        self.cells.states[self.at].set(VACANT);
    }
}
