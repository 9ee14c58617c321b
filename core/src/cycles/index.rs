//! Finds an open state's entry by its key: through its seat in the table's array, or else by hashing.
//!
//! An entry that has gone is not removed, since whoever looks one up compares the key.

use std::hash::Hasher;

use hashbrown::HashTable;

use super::lists::numbered;
use crate::key::mixer::{Mixer, spread};
use crate::store::block::Block;
use crate::table::claims::Claims;

/// A larger hash table takes longer to clear than to make anew.
const SMALL: usize = 64;

#[derive(Default)]
pub(super) struct Index {
    /// Each seat's entry, plus one.
    by_seat: Option<Block<u32>>,
    /// [`Claims::seats`], when `by_seat` was filled.
    seats: (usize, usize),
    /// Each key's tag and entry.
    hashed: HashTable<(u32, u32)>,
}

#[inline]
fn tag_of<T: Claims>(key: &T::Key) -> u32 {
    let mut state = Mixer::default();
    T::mix_key(key, &mut state);
    state.finish() as u32
}

impl Index {
    #[inline(always)]
    pub(super) fn find<T: Claims>(
        &mut self,
        table: &T,
        entries: &[(T::Key, T::Value)],
        key: &T::Key,
    ) -> Option<usize> {
        if self.seats != table.seats() {
            self.fill(table, entries);
        }
        let is_it = |&at: &usize| entries.get(at).is_some_and(|entry| T::same_key(&entry.0, key));
        self.seated(table, key).filter(is_it).or_else(|| {
            let tag = (!self.hashed.is_empty()).then(|| tag_of::<T>(key))?;
            let found = self.hashed.find(spread(tag), |at| at.0 == tag && is_it(&(at.1 as usize)));
            found.map(|at| at.1 as usize)
        })
    }

    #[inline(always)]
    pub(super) fn seated<T: Claims>(&self, table: &T, key: &T::Key) -> Option<usize> {
        Some(self.by_seat.as_ref()?.get(table.seat(key)?)?.checked_sub(1)? as usize)
    }

    /// For a key that [`Index::find`] has just missed.
    #[inline(always)]
    pub(super) fn insert<T: Claims>(&mut self, table: &T, key: &T::Key, entry: usize) {
        if let Some(at) = table.seat(key).and_then(|seat| self.by_seat.as_mut()?.get_mut(seat)) {
            *at = numbered(entry) + 1;
        } else {
            let tag = tag_of::<T>(key);
            self.hashed.insert_unique(spread(tag), (tag, numbered(entry)), |at| spread(at.0));
        }
    }

    #[cold]
    fn fill<T: Claims>(&mut self, table: &T, entries: &[(T::Key, T::Value)]) {
        (self.seats, self.hashed) = (table.seats(), HashTable::new());
        let spare = table.ledger().spare_seats.take().filter(|spare| spare.len() == self.seats.0);
        self.by_seat = spare.or_else(|| Block::of_zeros(self.seats.0));
        entries.iter().enumerate().for_each(|(at, entry)| self.insert(table, &entry.0, at));
    }

    /// For when no state is open.
    #[inline]
    pub(super) fn clear(&mut self) {
        if self.hashed.capacity() > SMALL {
            self.hashed = HashTable::new();
        } else {
            self.hashed.clear();
        }
    }

    pub(super) fn leave_to<T: Claims>(&mut self, table: &T) {
        if let Some(seats) = self.by_seat.take() {
            table.ledger().spare_seats.set(Some(seats));
        }
    }
}
