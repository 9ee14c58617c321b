//! One function's open states in one solve, each with its value so far. They are *entries* of a stack.

use std::cell::{Cell, RefCell};
use std::mem::take;

use super::index::Index;
use super::lists::enlarge;
use crate::frames::Describe;
use crate::stack::with_room_to_drop;
use crate::table::claims::Claims;

pub struct OpenStates<'t, T: Claims> {
    /// Set with the first entry.
    table: Cell<Option<&'t T>>,
    pub(super) entries: RefCell<Vec<(T::Key, T::Value)>>,
    /// Each entry's claim, once its first run has ended.
    claims: RefCell<Vec<Option<T::Claim<'t>>>>,
    /// In a group, each entry's node.
    pub(super) nodes: RefCell<Vec<u32>>,
    index: RefCell<Index>,
    /// Its part of what the table's ledger counts as open.
    counted: Cell<(usize, usize)>,
}

impl<T: Claims> Default for OpenStates<'_, T> {
    #[inline(always)]
    fn default() -> Self {
        let (table, entries, claims, nodes, index, counted) = Default::default();
        OpenStates { table, entries, claims, nodes, index, counted }
    }
}

impl<'t, T: Claims> OpenStates<'t, T> {
    #[inline(always)]
    pub(super) fn table(&self) -> &'t T {
        self.table.get().expect("a state is open")
    }

    #[inline(always)]
    pub(super) fn find(&self, table: &T, key: &T::Key) -> Option<usize> {
        self.index.borrow_mut().find(table, &self.entries.borrow(), key)
    }

    #[inline(always)]
    pub(super) fn has_met_any(&self) -> bool {
        self.table.get().is_some()
    }

    /// An entry that is likely to be `key`'s if it has one.
    #[inline(always)]
    pub(super) fn guess(&self, table: &T, key: &T::Key) -> Option<usize> {
        self.index.borrow().seated(table, key)
    }

    /// For a key that [`OpenStates::find`] has just missed.
    #[inline]
    pub(super) fn add(&self, table: &'t T, key: T::Key, value: T::Value) -> usize {
        let (entries, claims) = (&mut *self.entries.borrow_mut(), &mut *self.claims.borrow_mut());
        self.table.set(Some(table));
        self.index.borrow_mut().insert(table, &key, entries.len());
        enlarge(entries, 1);
        enlarge(claims, 1);
        entries.push((key, value));
        claims.push(None);
        entries.len() - 1
    }

    #[inline(always)]
    pub(super) fn value(&self, entry: usize) -> T::Value {
        self.entries.borrow()[entry].1.clone()
    }

    /// The value of `entry`, if that is `key`'s.
    #[inline(always)]
    pub(super) fn value_if(&self, entry: usize, key: &T::Key) -> Option<T::Value> {
        let entries = self.entries.borrow();
        entries.get(entry).filter(|entry| T::same_key(&entry.0, key)).map(|entry| entry.1.clone())
    }

    /// Keeps the state running after its first run. The rest of the solve has so many `bytes`.
    #[inline]
    pub(super) fn hold(&self, entry: usize, claim: T::Claim<'t>, bytes: usize) {
        let mut claims = self.claims.borrow_mut();
        claims[entry] = Some(claim);
        let each = size_of::<((T::Key, T::Value), T::Claim<'t>)>();
        self.count((self.counted.get().0 + 1, bytes + claims.capacity() * each));
    }

    /// Moves the last entry to the table.
    #[inline]
    pub(super) fn close_last(&self) {
        let (entry, claim) = (self.entries.borrow_mut().pop(), self.claims.borrow_mut().pop());
        let ((_, value), claim) = entry.zip(claim.flatten()).expect("its first run has ended");
        self.table().fill(claim, None, value);
        self.count((self.counted.get().0 - 1, self.counted.get().1));
        if self.entries.borrow().is_empty() {
            self.index.borrow_mut().clear();
        }
    }

    #[inline]
    fn count(&self, now: (usize, usize)) {
        let (before, open) = (self.counted.replace(now), &self.table().ledger().open);
        open.set((open.get().0 - before.0 + now.0, open.get().1 - before.1 + now.1));
    }

    #[inline(never)]
    fn forget_all(&mut self, table: &T) {
        self.count((0, 0));
        self.index.get_mut().leave_to(table);
        // A hash table's running keys are a stack too.
        self.claims.get_mut().drain(..).rev().for_each(drop);
        let entries = take(self.entries.get_mut());
        with_room_to_drop::<(T::Key, T::Value), _>(entries.len(), || drop(entries));
    }
}

impl<T: Claims> Drop for OpenStates<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(table) = self.table.get() {
            self.forget_all(table);
        }
    }
}

/// A state that runs again has its entry for a cell.
impl<T: Claims> Describe for OpenStates<'_, T> {
    fn function(&self) -> &'static str {
        self.table().site().origin.name
    }

    fn describe(&self, entry: usize) -> String {
        (self.table().site().show)(&self.entries.borrow()[entry].0)
    }
}
