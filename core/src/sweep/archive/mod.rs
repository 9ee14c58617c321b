//! What a handle, or `keep`, has of a sweep. The first question sweeps all the ranges.
//!
//! A small table is kept whole, in the table's array. A large one is cut into [chunks], each of which can be filled again.

mod chunks;
mod record;
pub(super) mod source;
mod stream;

use std::cell::{Cell, RefCell};
use std::mem::{needs_drop, size_of};

pub use self::chunks::Checkpoints;
use self::record::Record;
use super::frontier::Advance;
use crate::shape::Shape;
use crate::stack::with_room_to_drop;
use crate::switches::switches;

/// The bytes of the largest table that is kept whole, and of one that is costly.
const WHOLE_BYTES: usize = 4 << 20;
const COSTLY_BYTES: usize = 64 << 20;

/// What a result that owns memory is taken to own.
const OWNED_BYTES: usize = 64;

pub struct Archive<S: Shape, V> {
    /// `None` if even a large table is kept whole.
    checkpoints: Option<Checkpoints>,
    is_limited: Cell<bool>,
    advance: Cell<Advance>,
    /// It is borrowed while a body runs. One that comes back here, by a call that the macro missed, goes top-down.
    record: RefCell<Option<Box<Record<S, V>>>>,
}

impl<S: Shape, V> Archive<S, V> {
    #[inline]
    pub fn whole() -> Self {
        let (advance, record) = Default::default();
        Archive { checkpoints: None, is_limited: Cell::new(true), advance, record }
    }

    #[inline]
    pub fn with(checkpoints: Checkpoints) -> Self {
        let mut archive = Self::whole();
        archive.checkpoints = Some(checkpoints);
        archive
    }

    /// `None` if a table of so many cells is kept whole.
    #[inline]
    fn checkpoints_for(&self, cells: usize) -> Option<Checkpoints> {
        let each = size_of::<V>().max(1) + usize::from(needs_drop::<V>()) * OWNED_BYTES;
        self.checkpoints.filter(|plan| {
            cells.saturating_mul(each) > if plan.is_costly { COSTLY_BYTES } else { WHOLE_BYTES }
                || switches().chunk_length.is_some()
        })
    }

    /// Drops every result, so that the next question sweeps again.
    fn clear(&self) {
        if let Some(record) = self.record.take() {
            with_room_to_drop::<V, _>(record.progress.cursor.next, || drop(record));
        }
    }
}

impl<S: Shape, V> Drop for Archive<S, V> {
    #[inline]
    fn drop(&mut self) {
        if needs_drop::<V>() {
            self.clear();
        }
    }
}
