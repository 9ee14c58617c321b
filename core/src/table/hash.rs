//! The table of a function without ranges, and the spill of one with them.

use std::cell::RefCell;
use std::mem::{forget, replace};

use super::reentry::Reentries;
use super::{Table, View};
use crate::error::{CYCLE, TOO_LARGE};
use crate::frames::{Caller, Describe, Frame, latest_keys};
use crate::key::identity::Identity;
use crate::site::Site;
use crate::stack::with_room_to_drop;
use crate::stats::Stats;
use crate::store::cells::DoneCells;
use crate::store::entries::{Entries, Progress};

pub struct HashTable<I: Identity, V> {
    pub(super) site: Site<I::Key>,
    /// Never borrowed while a body runs.
    entries: RefCell<Entries<I, V>>,
    reentries: Reentries,
}

impl<I: Identity, V> HashTable<I, V> {
    /// The identity is passed as a value only to give its type.
    #[inline]
    pub fn new(site: Site<I::Key>, _identity: &I) -> Self {
        HashTable { site, entries: RefCell::new(Entries::new()), reentries: Reentries::default() }
    }
}

/// It must do no more than drop keys and results, which `Lenient` relies on.
impl<I: Identity, V> Drop for HashTable<I, V> {
    #[inline]
    fn drop(&mut self) {
        let list = &mut self.entries.get_mut().list;
        with_room_to_drop::<(I::Key, V), _>(list.len(), || list.clear());
    }
}

impl<I: Identity, V: Clone> HashTable<I, V> {
    /// [`Table::compute`] on behalf of `owner`, in whose numbering our cells start at `first`.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    pub(super) fn compute_for(
        &self,
        (owner, first): (&dyn Describe, usize),
        hint: usize,
        caller: Caller<'_>,
        key: I::Key,
        body: impl FnOnce(Caller<'_>, I::Key) -> V,
    ) -> V {
        let (at, repeated) = self.start(hint as u32, caller, &key);
        let frame = Frame { caller, table: owner, cell: first + at };
        if repeated {
            self.check_for_cycle(&frame, Some(at));
        }
        let release = Release(self, at);
        let value = body(Some(&frame), key);
        let done = Progress::Done(value.clone());
        forget(release);
        self.settle(at, done);
        value
    }

    /// Ends a run of entry `at`, unless a later run of it has given it a result.
    #[inline]
    fn settle(&self, at: usize, outcome: Progress<V>) {
        let entries = &mut *self.entries.borrow_mut();
        if let Progress::Done(_) = entries.list[at].1 {
            self.reentries.forget();
        } else {
            entries.done += usize::from(matches!(outcome, Progress::Done(_)));
            entries.list[at].1 = outcome;
        }
    }

    /// Fails, unless the state that `frame` repeats is running for another solve.
    #[cold]
    pub(super) fn check_for_cycle(&self, frame: &Frame<'_>, at: Option<usize>) {
        if self.reentries.allow(frame, at) {
            return;
        }
        self.site.raise(CYCLE, &frame.cycle());
    }

    /// The states begun.
    pub(super) fn begun(&self) -> usize {
        self.entries.borrow().list.len()
    }

    /// Marks `key` as running. Returns its place, and whether it was running already.
    /// Not inlined, to keep the frames of a deep recursion small.
    #[inline(never)]
    fn start(&self, tag: u32, caller: Caller<'_>, key: &I::Key) -> (usize, bool) {
        let mut entries = self.entries.borrow_mut();
        let Some(at) = entries.place(tag, key) else {
            let states = entries.list.len();
            drop(entries);
            let keys = latest_keys(caller);
            let detail = format!("no memory for more than {states} states; latest keys: {keys}");
            self.site.raise(TOO_LARGE, &detail);
        };
        (at, matches!(replace(&mut entries.list[at].1, Progress::Running), Progress::Running))
    }
}

/// Leaves an entry vacant when its body unwinds.
struct Release<'a, I: Identity, V: Clone>(&'a HashTable<I, V>, usize);

impl<I: Identity, V: Clone> Drop for Release<'_, I, V> {
    fn drop(&mut self) {
        self.0.settle(self.1, Progress::Vacant);
    }
}

impl<I: Identity, V: Clone> Table for HashTable<I, V> {
    type Key = I::Key;
    type Value = V;
    type Layout = ();

    #[inline]
    fn site(&self) -> &Site<I::Key> {
        &self.site
    }

    #[inline(always)]
    fn find(&self, key: &I::Key) -> Result<V, usize> {
        let entries = self.entries.borrow();
        let tag = Entries::<I, V>::tag(key);
        match entries.search(tag, key).ok().map(|at| &entries.list[at].1) {
            Some(Progress::Done(value)) => Ok(value.clone()),
            _ => Err(tag as usize),
        }
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View { table: self, layout: (), cells: DoneCells::empty() }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_in(view: &View<'_, Self>, key: &I::Key) -> Result<V, usize> {
        view.table.find(key)
    }

    #[inline(always)]
    fn compute(
        &self,
        hint: usize,
        caller: Caller<'_>,
        key: I::Key,
        body: impl FnOnce(Caller<'_>, I::Key) -> V,
    ) -> V {
        self.compute_for((self, 0), hint, caller, key, body)
    }

    fn key_of(&self, cell: usize) -> I::Key {
        I::copy(&self.entries.borrow().list[cell].0)
    }

    fn copy_key(key: &I::Key) -> I::Key {
        I::copy(key)
    }

    fn cell_of(&self, key: &I::Key) -> Option<usize> {
        self.entries.borrow().search(Entries::<I, V>::tag(key), key).ok()
    }

    fn done_cells(&self) -> Vec<usize> {
        let list = &self.entries.borrow().list;
        (0..list.len()).filter(|&at| matches!(list[at].1, Progress::Done(_))).collect()
    }

    fn is_busy(&self) -> bool {
        self.entries.try_borrow_mut().is_err()
    }

    fn usage(&self) -> Stats {
        let entries = self.entries.borrow();
        Stats { states: entries.done, spilled: 0, bytes: entries.bytes_held(), cells: None }
    }
}
