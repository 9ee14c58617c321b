//! The shelves and the tables that this thread has lately used. With them a hit in a `Kept` needs no search, no
//! borrow and no `dyn` call, and takes half the time.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.
#![allow(unsafe_code, clippy::cast_possible_truncation, clippy::declare_interior_mutable_const)]

use std::any::TypeId;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::rc::Rc;

use crate::hash::Mixer;

/// That of a stamp.
#[cfg(target_has_atomic = "64")]
pub(crate) type Number = u64;
#[cfg(target_has_atomic = "64")]
pub(crate) type AtomicNumber = std::sync::atomic::AtomicU64;
#[cfg(not(target_has_atomic = "64"))]
pub(crate) type Number = usize;
#[cfg(not(target_has_atomic = "64"))]
pub(crate) type AtomicNumber = std::sync::atomic::AtomicUsize;

const RECENT: usize = 16;

/// No stamp has it, not even a blank one.
const NO_NUMBER: Number = Number::MAX;

/// It has no destructor, so it is always there, and quick to reach.
struct Recent {
    /// Each with the count of notices that the thread had read.
    shelves: [Cell<(Number, usize)>; RECENT],
    /// Each with its shelf and its function. It is what `Rc::as_ptr` gave, and the shelf keeps it alive.
    tables: [Cell<(Number, MaybeUninit<TypeId>, *const ())>; RECENT],
}

const NO_SHELF: Cell<(Number, usize)> = Cell::new((NO_NUMBER, 0));
const NO_TABLE: Cell<(Number, MaybeUninit<TypeId>, *const ())> =
    Cell::new((NO_NUMBER, MaybeUninit::uninit(), std::ptr::null()));

thread_local!(static LATELY: Recent = const { Recent { shelves: [NO_SHELF; RECENT], tables: [NO_TABLE; RECENT] } });

#[inline(always)]
fn place_of_table(shelf: Number, id: TypeId) -> usize {
    let mut state = Mixer::default();
    id.hash(&mut state);
    (shelf as usize).wrapping_add(state.finish() as usize) % RECENT
}

#[inline(always)]
pub(crate) fn has_recent_shelf(shelf: Number, notices: usize) -> bool {
    LATELY.with(|recent| recent.shelves[shelf as usize % RECENT].get() == (shelf, notices))
}

pub(crate) fn note_shelf(shelf: Number, notices: usize) {
    LATELY.with(|recent| recent.shelves[shelf as usize % RECENT].set((shelf, notices)));
}

/// # Safety
/// A table that was noted with this `id` must have the type `T`.
#[inline(always)]
pub(crate) unsafe fn recent_table<T>(shelf: Number, id: TypeId) -> Option<Rc<T>> {
    let (own_shelf, own_id, table) =
        LATELY.with(|recent| recent.tables[place_of_table(shelf, id)].get());
    // SAFETY: only a place that was never noted has no `id`. The table is alive, and of this type.
    unsafe {
        (own_shelf == shelf && own_id.assume_init() == id).then(|| {
            Rc::increment_strong_count(table.cast::<T>());
            Rc::from_raw(table.cast())
        })
    }
}

/// # Safety
/// `table` must live until [`forget_recent`] is called, and `shelf` be a stamp's number.
pub(crate) unsafe fn note_table<T>(shelf: Number, id: TypeId, table: &Rc<T>) {
    LATELY.with(|recent| {
        recent.tables[place_of_table(shelf, id)].set((
            shelf,
            MaybeUninit::new(id),
            Rc::as_ptr(table).cast(),
        ));
    });
}

pub(crate) fn forget_recent() {
    LATELY.with(|recent| {
        recent.shelves.iter().for_each(|shelf| shelf.set(NO_SHELF.into_inner()));
        recent.tables.iter().for_each(|table| table.set(NO_TABLE.into_inner()));
    });
}
