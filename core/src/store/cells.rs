//! Array storage: cells that are written once. Each has a byte of state, unless it holds a [word](words).
//!
//! The states start as zeroed memory and the values as uninitialised memory, so the system maps
//! only the pages that a solve touches. A `Vec<Option<V>>` would write every cell up front, and
//! for `u64` take twice the space.
#![allow(unsafe_code, clippy::cast_possible_truncation)]

use std::cell::{Cell, RefCell, UnsafeCell};
use std::collections::BTreeMap;
use std::mem::{MaybeUninit, forget, needs_drop, size_of};
use std::ops::Range;

use super::block::Block;
use super::words::{self, is_word, may_be_word};
use crate::facts::rarely;
use crate::stack::with_room_to_drop;

const VACANT: u8 = 0;
const RUNNING: u8 = 1;
const DONE: u8 = 2;

type Slot<V> = UnsafeCell<MaybeUninit<V>>;

/// Invariants: there is a state for each value, unless those are words; a value is initialised exactly when
/// it is a word or its state is `DONE`; `DONE` is final while the cells are shared; and a cell with a [`Claim`] is not `DONE`.
pub(crate) struct Cells<V> {
    states: Block<Cell<u8>>,
    values: Block<Slot<V>>,
    /// The codes that would be taken for states. Their cells hold `DONE`.
    low_codes: RefCell<BTreeMap<usize, u8>>,
    pub(crate) filled: Cell<usize>,
}

impl<V> Cells<V> {
    #[inline(always)]
    fn of(states: impl Into<Block<Cell<u8>>>, values: impl Into<Block<Slot<V>>>) -> Self {
        let (states, values) = (states.into(), values.into());
        Cells { states, values, low_codes: RefCell::default(), filled: Cell::new(0) }
    }

    #[inline(always)]
    pub(crate) fn none() -> Self {
        Self::of(Vec::new(), Vec::new())
    }

    /// Cells that are all done. They take over the memory of `values`.
    pub(crate) fn holding(values: Vec<V>) -> Self {
        let states = vec![Cell::new(DONE); if is_word::<V>() { 0 } else { values.len() }];
        let values = values.into_iter().map(|value| UnsafeCell::new(MaybeUninit::new(value)));
        let cells = Self::of(states, values.collect::<Vec<_>>());
        if is_word::<V>() {
            let (done, mut has_low_code) = (cells.done(), false);
            // SAFETY: each `at` is in bounds and holds a word, to which nothing refers. The first loop has no branch, and so vectorises.
            unsafe {
                for at in 0..done.len() {
                    let code = words::encoded(&*done.slot(at));
                    has_low_code |= code <= DONE.into();
                    words::store(done.slot(at), code);
                }
                for at in 0..if has_low_code { done.len() } else { 0 } {
                    cells.write(at, words::decoded(words::load(done.slot(at))));
                }
            }
        }
        cells.filled.set(cells.len());
        cells
    }

    /// `None` if the memory cannot be had.
    #[inline(always)]
    pub(crate) fn allocate(len: usize, is_sparse: bool) -> Option<Self> {
        if is_word::<V>() {
            // SAFETY: a word has a size, and a slot may hold anything.
            return Some(Self::of(Vec::new(), unsafe { Block::zeroed(len, is_sparse) }?));
        }
        let mut values = Vec::new();
        values.try_reserve_exact(len).ok()?;
        // SAFETY: the capacity is reserved, `MaybeUninit` needs no initialising, and a state is a byte.
        unsafe {
            values.set_len(len);
            Some(Self::of(Block::zeroed(len, is_sparse)?, values))
        }
    }

    /// What a cell takes.
    pub(crate) fn bytes_each() -> usize {
        size_of::<V>() + usize::from(!is_word::<V>())
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// Where the states and the values lie, and their bytes.
    pub(crate) fn blocks(&self) -> [(usize, usize); 2] {
        [
            (self.states.as_ptr() as usize, self.states.len()),
            (self.values.as_ptr() as usize, size_of_val(&*self.values)),
        ]
    }

    #[inline(always)]
    pub(crate) fn done(&self) -> DoneCells<'_, V> {
        DoneCells { states: &self.states, values: &self.values }
    }

    #[inline]
    pub(crate) fn is_done(&self, at: usize) -> bool {
        self.done().state(at) == Some(DONE)
    }

    pub(crate) fn is_running(&self, at: usize) -> bool {
        self.done().state(at) == Some(RUNNING)
    }

    #[inline(always)]
    pub(crate) fn read(&self, at: usize) -> Option<V>
    where
        V: Clone,
    {
        self.done().glance(at).or_else(|| self.with_low_code(at))
    }

    #[inline]
    fn with_low_code(&self, at: usize) -> Option<V> {
        let is_low = self.done().has_words() && self.is_done(at);
        // SAFETY: `V` is a word.
        is_low.then(|| unsafe { words::decoded(self.low_codes.borrow()[&at].into()) })
    }

    /// Marks a cell as running, if it exists and is vacant.
    #[inline(always)]
    pub(super) fn start(&self, at: usize) -> bool {
        let is_vacant = self.done().state(at) == Some(VACANT);
        if is_vacant {
            // SAFETY: it exists, and is not `DONE`.
            unsafe { self.set_state(at, RUNNING) };
        }
        is_vacant
    }

    /// The right to fill a cell, if it exists and is vacant.
    #[inline(always)]
    pub(crate) fn claim(&self, at: usize) -> Option<Claim<'_, V>> {
        self.start(at).then(|| Claim { cells: self, at })
    }

    /// Gives a cell its value, or with none leaves it vacant. Returns the value if the cell is done already.
    ///
    /// # Safety
    /// The cell must have no [`Claim`].
    #[inline(always)]
    pub(super) unsafe fn settle(&self, at: usize, value: Option<V>) -> Option<V> {
        match (self.done().state(at), value) {
            (None | Some(DONE), value) => return value,
            (_, Some(value)) => Claim { cells: self, at }.fill(value),
            (_, None) => drop(Claim { cells: self, at }),
        }
        None
    }

    /// `cells`, without the vacant ones at either end.
    pub(super) fn trimmed(&self, cells: Range<usize>) -> Range<usize> {
        let is_taken = |&at: &usize| self.done().state(at).is_some_and(|state| state != VACANT);
        let start = cells.clone().find(is_taken).unwrap_or(cells.end);
        start..(start..cells.end).rfind(is_taken).map_or(start, |last| last + 1)
    }

    /// Exchanges the states in `part` with the vacant ones of `new` from `to` on. Neither counts them.
    pub(super) fn move_part(&mut self, part: Range<usize>, new: &mut Self, to: usize) {
        let (from, into) = (part.start, to..to + part.len());
        self.values[part.clone()].swap_with_slice(&mut new.values[into.clone()]);
        if self.done().has_words() {
            let codes = self.low_codes.get_mut().range(part);
            new.low_codes.get_mut().extend(codes.map(|(at, &code)| (at - from + to, code)));
        } else {
            self.states[part].swap_with_slice(&mut new.states[into]);
        }
    }

    /// # Safety
    /// `at` must be in bounds, and nothing may refer to its value.
    #[inline(always)]
    unsafe fn set_state(&self, at: usize, state: u8) {
        // SAFETY: the caller vouches for it.
        unsafe {
            if self.done().has_words() {
                words::store(self.done().slot(at), state.into());
            } else {
                self.states.get_unchecked(at).set(state);
            }
        }
    }

    /// # Safety
    /// As for [`Cells::set_state`].
    #[inline(always)]
    unsafe fn write(&self, at: usize, value: V) {
        // SAFETY: the caller vouches for it.
        unsafe {
            let slot = self.done().slot(at);
            if self.done().has_words() {
                let code = words::encoded(&value);
                if code > DONE.into() {
                    return words::store(slot, code);
                }
                note_low_code(&self.low_codes, at, code as u8);
            } else {
                slot.write(value);
            }
            self.set_state(at, DONE);
        }
    }
}

#[cold]
fn note_low_code(codes: &RefCell<BTreeMap<usize, u8>>, at: usize, code: u8) {
    codes.borrow_mut().insert(at, code);
}

impl<V> Drop for Cells<V> {
    #[inline]
    fn drop(&mut self) {
        if !needs_drop::<V>() {
            return;
        }
        let cells = self.values.iter().zip(self.states.iter());
        let done = cells.filter(|(_, state)| state.get() == DONE).take(self.filled.get());
        // SAFETY: a `DONE` value is initialised, and a block drops nothing.
        let values = done.map(|(value, _)| unsafe { value.get().read().assume_init() });
        // A list goes on to drop the rest if one of them panics.
        with_room_to_drop::<V, _>(self.filled.get(), || drop(values.collect::<Vec<_>>()));
    }
}

/// The two lists of some [`Cells`].
pub(crate) struct DoneCells<'a, V> {
    states: &'a [Cell<u8>],
    values: &'a [Slot<V>],
}

impl<V> DoneCells<'_, V> {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        DoneCells { states: &[], values: &[] }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// [`is_word`], which is slow in a debug build. It is right wherever there is a cell.
    #[inline(always)]
    pub(super) fn has_words(&self) -> bool {
        if cfg!(debug_assertions) {
            may_be_word::<V>() && self.states.is_empty()
        } else {
            is_word::<V>()
        }
    }

    /// # Safety
    /// `at` must be in bounds.
    #[inline(always)]
    unsafe fn slot(&self, at: usize) -> *mut V {
        // SAFETY: the caller vouches for it.
        unsafe { UnsafeCell::raw_get(self.values.as_ptr().add(at)).cast() }
    }

    #[inline(always)]
    fn state(&self, at: usize) -> Option<u8> {
        // SAFETY: it is in bounds.
        (at < self.len()).then(|| unsafe {
            if self.has_words() {
                words::load(self.slot(at)).min(DONE.into()) as u8
            } else {
                self.states.get_unchecked(at).get()
            }
        })
    }

    /// # Safety
    /// `at` must be in bounds, and `V` a word.
    #[inline(always)]
    unsafe fn word(&self, at: usize) -> Option<V> {
        // SAFETY: the caller vouches for it.
        let code = unsafe { words::load(self.slot(at)) };
        if code <= DONE.into() {
            rarely();
            return None;
        }
        // SAFETY: as above.
        Some(unsafe { words::decoded(code) })
    }

    /// [`Cells::read`], except that it misses the three words with low codes.
    #[inline(always)]
    pub(crate) fn glance(&self, at: usize) -> Option<V>
    where
        V: Clone,
    {
        if at >= self.values.len() {
            rarely();
            return None;
        }
        // SAFETY: `at` is in bounds, and a `DONE` value is initialised and not written while it is shared.
        unsafe {
            if self.has_words() {
                return self.word(at);
            }
            if self.states.get_unchecked(at).get() != DONE {
                rarely();
                return None;
            }
            Some((*self.slot(at)).clone())
        }
    }
}

/// A cell being computed; `at` is in bounds. Dropped unfilled, it makes the cell vacant again.
pub struct Claim<'a, V> {
    cells: &'a Cells<V>,
    at: usize,
}

impl<V> Claim<'_, V> {
    #[inline(always)]
    pub(crate) fn cell(&self) -> usize {
        self.at
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(self, value: V) {
        let Claim { cells, at } = self;
        forget(self);
        // SAFETY: `at` is in bounds. The cell is not `DONE`, so no reference to its value exists.
        unsafe { cells.write(at, value) };
        cells.filled.set(cells.filled.get() + 1);
    }
}

impl<V> Drop for Claim<'_, V> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: as for `fill`.
        unsafe { self.cells.set_state(self.at, VACANT) };
    }
}
