//! Cells that may be replaced while a solve is running. A `RefCell` would cost each hit a test and two stores.
#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::mem::replace;
use std::ops::Range;

use super::cells::Cells;

/// No reference to the cells leaves a method, and the only code of the user's that runs inside one is a `clone`.
pub(crate) struct MovableCells<V> {
    cells: UnsafeCell<Cells<V>>,
    /// How many values are being cloned.
    readers: Cell<usize>,
}

struct Reading<'a>(&'a Cell<usize>);

impl Drop for Reading<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl<V> MovableCells<V> {
    #[inline(always)]
    pub(crate) fn holding(cells: Cells<V>) -> Self {
        MovableCells { cells: UnsafeCell::new(cells), readers: Cell::new(0) }
    }

    #[inline(always)]
    fn cells(&self) -> &Cells<V> {
        // SAFETY: they change only in the last two methods, which the holder of this reference can reach only as a reader.
        unsafe { &*self.cells.get() }
    }

    #[inline(always)]
    fn reading<R>(&self, read: impl FnOnce(&Cells<V>) -> R) -> R {
        let _reading = (!self.cells().done().has_words()).then(|| {
            self.readers.set(self.readers.get() + 1);
            Reading(&self.readers)
        });
        read(self.cells())
    }

    #[inline(always)]
    pub(crate) fn glance(&self, at: usize) -> Option<V>
    where
        V: Clone,
    {
        self.reading(
            #[inline(always)]
            |cells| cells.done().glance(at),
        )
    }

    #[inline]
    pub(crate) fn read(&self, at: usize) -> Option<V>
    where
        V: Clone,
    {
        self.reading(|cells| cells.read(at))
    }

    pub(crate) fn is_being_read(&self) -> bool {
        self.readers.get() > 0
    }

    pub(crate) fn is_done(&self, at: usize) -> bool {
        self.cells().is_done(at)
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.cells().len()
    }

    pub(crate) fn filled(&self) -> usize {
        self.cells().filled.get()
    }

    /// [`Cells::start`]
    #[inline(always)]
    pub(crate) fn start(&self, at: usize) -> bool {
        self.cells().start(at)
    }

    /// [`Cells::settle`]
    #[inline(always)]
    pub(crate) fn settle(&self, at: usize, value: Option<V>) -> Option<V> {
        // SAFETY: these cells give out no claims.
        unsafe { self.cells().settle(at, value) }
    }

    /// Takes the place of a cell that has moved here, and had this value or was running.
    #[inline(always)]
    pub(crate) fn receive(&self, at: usize, value: Option<V>) {
        match value {
            None => _ = self.start(at),
            value => _ = self.settle(at, value),
        }
    }

    /// [`Cells::trimmed`]
    pub(crate) fn trimmed(&self, cells: Range<usize>) -> Range<usize> {
        self.cells().trimmed(cells)
    }

    /// Moves the states in `part` to the cells of `new` from `to` on.
    pub(crate) fn move_part(&self, part: Range<usize>, new: &Self, to: usize) {
        assert!(!self.is_being_read() && !new.is_being_read() && !std::ptr::eq(self, new));
        // SAFETY: with no reader, no method is running, so nothing refers to either's cells.
        unsafe { (*self.cells.get()).move_part(part, &mut *new.cells.get(), to) };
    }

    /// Its states must all have been moved.
    pub(crate) fn replace_with(&self, new: Self) {
        assert!(!self.is_being_read());
        new.cells().filled.set(self.filled());
        // SAFETY: as above.
        let old = unsafe { replace(&mut *self.cells.get(), new.cells.into_inner()) };
        old.filled.set(0);
    }
}
