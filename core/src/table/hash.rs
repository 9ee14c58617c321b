//! The table of a function whose keys cannot index an array, and the spill of the other tables.

use std::cell::{OnceCell, RefCell, RefMut};
use std::mem::{forget, needs_drop, replace};

use super::claims::{Begun, Claims};
use super::ledger::Ledger;
use super::reentry::Reentries;
use super::{Table, View};
use crate::error::{CYCLE, TOO_LARGE};
use crate::frames::{Caller, Describe, Frame, StateId, latest_keys};
use crate::key::identity::Identity;
use crate::key::mixer::Mixer;
use crate::site::Site;
use crate::stack::with_room_to_drop;
use crate::stats::Stats;
use crate::store::entries::{Entries, KeptTag, Started};
use crate::store::numbering::Numbering;
use crate::store::running::Run;

pub struct HashTable<I: Identity, V, T: KeptTag = u32> {
    pub(super) site: Site<I::Key>,
    /// Never borrowed while a body runs.
    entries: RefCell<Entries<I, V, T>>,
    rare: OnceCell<Box<Rare<I>>>,
}

/// What most solves never need.
struct Rare<I: Identity> {
    /// The cells of the keys that a handle has traced.
    cells: RefCell<Numbering<I>>,
    reentries: Reentries,
    ledger: Ledger,
}

impl<I: Identity, V, T: KeptTag> HashTable<I, V, T> {
    /// The identity is passed as a value only to give its type.
    #[inline]
    pub fn new(site: Site<I::Key>, _identity: &I) -> Self {
        HashTable { site, entries: RefCell::new(Entries::new()), rare: OnceCell::new() }
    }

    fn rare(&self) -> &Rare<I> {
        self.rare.get_or_init(|| {
            Box::new(Rare {
                cells: RefCell::new(Numbering::new()),
                reentries: Reentries::default(),
                ledger: Ledger::default(),
            })
        })
    }

    pub(super) fn entries_if_idle(&self) -> Option<RefMut<'_, Entries<I, V, T>>> {
        self.entries.try_borrow_mut().ok()
    }

    /// The states that are running or done.
    #[inline]
    pub(super) fn begun(&self) -> usize {
        self.entries.borrow().len()
    }
}

/// It must do no more than drop keys and results, which `Lenient` relies on.
impl<I: Identity, V, T: KeptTag> Drop for HashTable<I, V, T> {
    #[inline]
    fn drop(&mut self) {
        if needs_drop::<(I::Key, V)>() {
            let (entries, rare) = (self.entries.get_mut(), &mut self.rare);
            with_room_to_drop::<(I::Key, V), _>(entries.len(), || {
                drop((replace(entries, Entries::new()), rare.take()));
            });
        }
    }
}

impl<I: Identity, V: Clone, T: KeptTag> HashTable<I, V, T> {
    /// Marks `key` as running, or else returns its result. Calls `repeat` if it was running already.
    #[inline(always)]
    pub(super) fn start(
        &self,
        tag: u32,
        caller: Caller<'_>,
        key: &I::Key,
        repeat: impl FnOnce(Run),
    ) -> Result<Run, V> {
        let started = self.entries.borrow_mut().start(tag, key);
        match started {
            Started::Afresh(run) => Ok(run),
            Started::Again(run) => Ok((repeat(run), run).1),
            Started::Done(value) => Err(value),
            Started::NoMemory => self.out_of_memory(caller),
        }
    }

    /// Apart, to keep the frames of a deep recursion small.
    #[inline(never)]
    fn start_own(&self, tag: u32, caller: Caller<'_>, key: &I::Key) -> Result<Run, V> {
        self.start(tag, caller, key, |run| {
            self.check_for_cycle(&Frame { caller, table: self, cell: run.place() });
        })
    }

    /// The same.
    #[inline(never)]
    fn begin_own(&self, tag: u32, caller: Caller<'_>, key: &I::Key) -> Begun<Run, V> {
        let mut is_running = false;
        let started = self.start(tag, caller, key, |_| is_running = true);
        Begun::of(started, is_running)
    }

    /// The same.
    #[inline(never)]
    fn finish_own(&self, caller: Caller<'_>, run: Run, value: V) {
        self.finish(caller, run, None, value);
    }

    #[cold]
    fn out_of_memory(&self, caller: Caller<'_>) -> ! {
        let (states, keys) = (self.begun(), latest_keys(caller));
        let detail = format!("no memory for more than {states} states; latest keys: {keys}");
        self.site.raise(TOO_LARGE, &detail)
    }

    /// Ends a run with its value. Without memory for that, it fails with the run still to be released.
    #[inline(always)]
    pub(super) fn finish(&self, caller: Caller<'_>, run: Run, copy: Option<I::Key>, value: V) {
        let mut entries = self.entries.borrow_mut();
        if !entries.make_room() {
            drop(entries);
            self.out_of_memory(caller);
        }
        let late = entries.finish(run, copy, value);
        drop(entries);
        self.drop_if_late(late);
    }

    /// Leaves the state of a run vacant.
    pub(super) fn release(&self, run: Run) {
        let _key = self.entries.borrow_mut().release(run);
    }

    /// For a result that another run of its state has stored first.
    #[inline(always)]
    #[allow(clippy::needless_pass_by_value)]
    pub(super) fn drop_if_late(&self, result: Option<V>) {
        if result.is_some()
            && let Some(rare) = self.rare.get()
        {
            rare.reentries.forget();
        }
    }

    /// Fails, unless the state that `frame` repeats is running for another solve.
    #[cold]
    pub(super) fn check_for_cycle(&self, frame: &Frame<'_>) {
        if !self.rare().reentries.allow(frame) {
            self.site.raise(CYCLE, &frame.cycle());
        }
    }
}

/// Leaves a state vacant when its body unwinds.
pub struct Release<'a, I: Identity, V: Clone, T: KeptTag>(&'a HashTable<I, V, T>, Run);

impl<I: Identity, V: Clone, T: KeptTag> Drop for Release<'_, I, V, T> {
    fn drop(&mut self) {
        self.0.release(self.1);
    }
}

/// A frame has its run's place for a cell.
impl<I: Identity, V, T: KeptTag> Describe for HashTable<I, V, T> {
    fn function(&self) -> &'static str {
        self.site.origin.name
    }

    fn describe(&self, place: usize) -> String {
        let key = self.entries.borrow().running_key(place).map(I::copy);
        key.map_or_else(|| "_".into(), |key| (self.site.show)(&key))
    }

    /// The table that it is the spill of may have the same address.
    fn id(&self, place: usize) -> StateId {
        (std::ptr::from_ref(self).addr(), !(place as u64))
    }
}

impl<I: Identity, V: Clone, T: KeptTag> Table for HashTable<I, V, T> {
    type Key = I::Key;
    type Value = V;
    type Layout = ();

    #[inline]
    fn site(&self) -> &Site<I::Key> {
        &self.site
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View::of(self)
    }

    #[inline(always)]
    fn find_in_array(_: &View<'_, Self>, _: &I::Key) -> Result<V, usize> {
        Err(0)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_hashed(&self, _: usize, key: &I::Key) -> Result<V, usize> {
        let tag = I::tag(key);
        self.entries.borrow().value_of(tag, key).cloned().ok_or(tag as usize)
    }

    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    fn compute_in(
        &View { table, .. }: &View<'_, Self>,
        tag: usize,
        caller: Caller<'_>,
        key: I::Key,
        body: impl FnOnce(Caller<'_>, I::Key) -> V,
    ) -> V {
        let run = match table.start_own(tag as u32, caller, &key) {
            Ok(run) => run,
            Err(value) => return value,
        };
        let release = Release(table, run);
        let value = body(Some(&Frame { caller, table, cell: run.place() }), key);
        table.finish_own(caller, run, value.clone());
        forget(release);
        value
    }

    fn key_of(&self, cell: usize) -> I::Key {
        I::copy(&self.rare().cells.borrow().keys[cell])
    }

    fn copy_key(key: &I::Key) -> I::Key {
        I::copy(key)
    }

    fn mix_key(key: &I::Key, state: &mut Mixer) {
        I::mix(key, state);
    }

    fn cell_of(&self, key: &I::Key) -> usize {
        self.rare().cells.borrow_mut().number_of(key)
    }

    fn done_strays(&self) -> Vec<I::Key> {
        let entries = self.entries.borrow();
        entries.done_keys().map(I::copy).collect()
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.entries.try_borrow_mut().is_err()
    }

    fn kept_ledger(&self) -> Option<&Ledger> {
        self.rare.get().map(|rare| &rare.ledger)
    }

    fn usage(&self) -> Stats {
        let entries = self.entries.borrow();
        Stats { states: entries.done(), spilled: 0, bytes: entries.bytes_held(), cells: None }
    }
}

impl<I: Identity, V: Clone, T: KeptTag> Claims for HashTable<I, V, T> {
    type Claim<'a>
        = Release<'a, I, V, T>
    where
        Self: 'a;
    type Seating = ();
    const HAS_ARRAY: bool = false;

    #[inline(always)]
    #[allow(clippy::cast_possible_truncation)]
    fn begin(&self, tag: usize, caller: Caller<'_>, key: &I::Key) -> Begun<Self::Claim<'_>, V> {
        self.begin_own(tag as u32, caller, key).map(|run| Release(self, run))
    }

    #[inline(always)]
    fn frame<'a>(&'a self, claim: &'a Self::Claim<'_>, caller: Caller<'a>) -> Frame<'a> {
        Frame { caller, table: self, cell: claim.1.place() }
    }

    fn claimed_key(&self, claim: &Self::Claim<'_>) -> I::Key {
        I::copy(self.entries.borrow().running_key(claim.1.place()).expect("it is running"))
    }

    #[inline(always)]
    fn fill(&self, claim: Self::Claim<'_>, caller: Caller<'_>, value: V) {
        self.finish_own(caller, claim.1, value);
        forget(claim);
    }

    #[inline(always)]
    fn seat(&self, _: &I::Key) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn seats(&self) -> (usize, usize) {
        (0, 0)
    }

    fn seating<'k>(&self, _: impl Iterator<Item = &'k I::Key>) -> Option<(Self::Seating, usize)>
    where
        I::Key: 'k,
    {
        None
    }

    #[inline(always)]
    fn same_key(a: &I::Key, b: &I::Key) -> bool {
        I::same(a, b)
    }

    #[inline]
    fn ledger(&self) -> &Ledger {
        &self.rare().ledger
    }
}
