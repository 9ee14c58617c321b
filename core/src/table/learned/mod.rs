//! The table of a function without ranges whose keys are [`Point`]s. It starts as a hash table, and moves what
//! proves dense into an array over the bounds that it has seen.
//!
//! - A review comes when the hashed states have doubled, so reviews cost a constant for each state.
//! - A side that moves does so by a share of its length.
//! - A running state is stored by its key, as the array may move under it.

mod bounds;
mod claims;
mod hull;
mod pages;
mod review;

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, BuildHasherDefault};
use std::mem::forget;
use std::ops::Range;

use self::bounds::{Bounds, MOST_AXES};
use self::pages::{Pages, Sizes};
use self::review::{Proposal, Review, States};
use super::hash::HashTable;
use super::ledger::Ledger;
use super::{OUTSIDE, Table, View};
use crate::frames::{Caller, Describe, Frame, StateId};
use crate::key::identity::{ByValue, Identity, by_value};
use crate::key::mixer::Mixer;
use crate::key::point::Point;
use crate::pages::{avoid_huge_pages, use_huge_pages};
use crate::site::Site;
use crate::stats::Stats;
use crate::store::cells::Cells;
use crate::store::entries::Entries;
use crate::store::movable::MovableCells;
use crate::store::running::Run;
use crate::switches::{switch, switches};

/// The hashed states at the first review. Later ones also wait for this share of the array's.
const FIRST_REVIEW: usize = 112;
const SHARE_OF_ARRAY: usize = 256;

/// New slopes start the bounds afresh, so they wait until the states are this many times more.
const GROWTH_BETWEEN_SLOPES: usize = 4;

/// A state is in the array exactly if its key is in the bounds and its page is open.
pub struct LearnedTable<K: Point, V> {
    bounds: Bounds,
    cells: MovableCells<V>,
    /// Never borrowed while the user's code runs.
    pages: RefCell<Pages>,
    /// The states that were begun in the array, or moved there.
    held: Cell<usize>,
    spill: HashTable<ByValue<K>, V, ()>,
    review_at: Cell<usize>,
    /// The states at which other slopes are next tried.
    lean_at: Cell<usize>,
    moves: Cell<usize>,
}

impl<K: Point, V> LearnedTable<K, V> {
    #[inline(always)]
    pub(crate) fn new(site: Site<K>) -> Self {
        LearnedTable {
            bounds: Bounds::default(),
            cells: MovableCells::holding(Cells::none()),
            pages: RefCell::default(),
            held: Cell::new(0),
            spill: HashTable::new(site, &by_value()),
            lean_at: Cell::new(0),
            moves: Cell::new(0),
            review_at: Cell::new(if switches().learns_eagerly { 2 } else { FIRST_REVIEW }),
        }
    }

    fn sizes() -> Sizes {
        Sizes { entry: size_of::<(K, V)>(), value: size_of::<V>(), cell: Cells::<V>::bytes_each() }
    }

    /// Where the array holds `key`'s state, if it does.
    #[inline(always)]
    fn open_cell(&self, key: K) -> Option<usize> {
        self.bounds.locate(key).filter(|&cell| self.pages.borrow().is_open::<V>(cell))
    }

    /// Marks `key` as running, if it has a vacant cell.
    #[inline(always)]
    fn start_in_array(&self, key: K) -> bool {
        let is_started = self.open_cell(key).is_some_and(|cell| self.cells.start(cell));
        self.held.set(self.held.get() + usize::from(is_started));
        is_started
    }

    #[cold]
    #[inline(never)]
    fn review(&self) {
        let Some(mut hashed) = self.spill.entries_if_idle() else { return };
        let before = hashed.len();
        if K::AXES <= MOST_AXES
            && !self.cells.is_being_read()
            && let Some(pages) = self.move_array(&hashed)
        {
            self.pages.replace(pages);
            hashed.hand_over(|&key| self.open_cell(key), |at, value| self.cells.receive(at, value));
            self.held.set(self.held.get() + before - hashed.len());
        }
        let least = if switches().learns_eagerly { 1 } else { FIRST_REVIEW / 4 };
        let wait = hashed.len().max(self.held.get() / SHARE_OF_ARRAY).max(least);
        self.review_at.set(hashed.len() + wait);
    }

    /// Returns the pages of the new array, if there are better bounds and memory for them.
    fn move_array(&self, hashed: &Entries<ByValue<K>, V, ()>) -> Option<Pages> {
        let (pages, held, states) = (&self.pages.borrow(), self.held.get(), &(hashed, &self.cells));
        let review = Review {
            bounds: &self.bounds,
            pages,
            states,
            axes: K::AXES,
            sizes: Self::sizes(),
            held,
        };
        let total = held + hashed.len();
        let leaning = (K::AXES > 1 && total >= self.lean_at.get()).then(|| {
            let found = review.leaning_otherwise();
            self.lean_at.set(
                total
                    + if found.is_some() { total * (GROWTH_BETWEEN_SLOPES - 1) } else { total / 2 },
            );
            found
        });
        let Proposal { bounds, pages, cells, is_dense } =
            leaning.flatten().or_else(|| review.wider())?;
        if bounds != self.bounds {
            let new = Cells::allocate(cells, !is_dense)?;
            for (start, bytes) in new.blocks() {
                if is_dense { use_huge_pages(start, bytes) } else { avoid_huge_pages(start, bytes) }
            }
            let new = MovableCells::holding(new);
            review.each_part(&bounds, &mut |part, to| self.cells.move_part(part, &new, to));
            self.cells.replace_with(new);
            self.bounds.0.iter().zip(&bounds.0).for_each(|(own, new)| own.set(new.get()));
            self.moves.set(self.moves.get() + 1);
            switch(|switches| switches.moves += 1);
        }
        Some(pages)
    }
}

impl<K: Point, V: Clone> LearnedTable<K, V> {
    /// Marks `key` as running, and returns its run if that is in the hash table. Or else it returns its result.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start(&self, caller: Caller<'_>, key: K) -> Result<Option<Run>, V> {
        if self.start_in_array(key) {
            Ok(None)
        } else {
            self.start_elsewhere(caller, key.field_by_field())
        }
    }

    #[inline(never)]
    fn start_elsewhere(&self, caller: Caller<'_>, key: K) -> Result<Option<Run>, V> {
        let state = &State { table: self, key };
        self.start_or(caller, key, || {
            self.spill.check_for_cycle(&Frame { caller, table: state, cell: 0 });
        })
    }

    /// Calls `repeat` if `key` was running already.
    #[inline(always)]
    fn start_or(
        &self,
        caller: Caller<'_>,
        key: K,
        repeat: impl FnOnce(),
    ) -> Result<Option<Run>, V> {
        if self.spill.begun() >= self.review_at.get() {
            self.review();
        }
        if let Some(cell) = self.bounds.locate(key) {
            self.pages.borrow().admit(cell, self.held.get(), Self::sizes());
            if self.start_in_array(key) {
                return Ok(None);
            }
        }
        let Some(cell) = self.open_cell(key) else {
            return self.spill.start(ByValue::tag(&key), caller, &key, |_| repeat()).map(Some);
        };
        self.cells.read(cell).map_or_else(|| Ok((repeat(), None).1), Err)
    }

    /// Where a running state is now. What was begun in the array has stayed there.
    #[inline(always)]
    fn cell_of_run(&self, key: K, run: Option<Run>) -> Option<usize> {
        if run.is_none() { self.bounds.locate(key) } else { self.open_cell(key) }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&self, caller: Caller<'_>, run: Option<Run>, key: K, stored: V) {
        match (self.cell_of_run(key, run), run) {
            (Some(cell), _) => self.spill.drop_if_late(self.cells.settle(cell, Some(stored))),
            (None, Some(run)) => self.finish_hashed(caller, run, key.field_by_field(), stored),
            (None, None) => {}
        }
    }

    /// Apart, to keep the frames of a deep recursion small.
    #[inline(never)]
    fn finish_hashed(&self, caller: Caller<'_>, run: Run, key: K, value: V) {
        self.spill.finish(caller, run, Some(key), value);
    }
}

impl<K: Point, V> States for (&Entries<ByValue<K>, V, ()>, &MovableCells<V>) {
    fn hashed(&self) -> usize {
        self.0.len()
    }

    fn each_hashed(&self, keys: usize, each: &mut dyn FnMut(&[i64])) {
        let mut coordinates = [0; MOST_AXES];
        for key in self.0.some_keys(keys) {
            let mut places = coordinates.iter_mut();
            key.all_coordinates(&mut |at| places.next().map(|place| *place = at).is_some());
            each(&coordinates[..K::AXES]);
        }
    }

    fn open_pages(&self, bounds: &Bounds, pages: &Pages) -> usize {
        let cells = self.0.some_keys(usize::MAX).filter_map(|&key| bounds.locate(key));
        cells.map(|cell| pages.open(cell..cell + 1)).count()
    }

    fn trimmed(&self, cells: Range<usize>) -> Range<usize> {
        self.1.trimmed(cells)
    }
}

/// A frame's table. It has no lasting number for the state, so it holds the key.
struct State<'a, K: Point, V> {
    table: &'a LearnedTable<K, V>,
    key: K,
}

impl<K: Point, V> Describe for State<'_, K, V> {
    fn function(&self) -> &'static str {
        self.table.spill.site.origin.name
    }

    fn describe(&self, _: usize) -> String {
        (self.table.spill.site.show)(&self.key)
    }

    fn id(&self, _: usize) -> StateId {
        let hash = BuildHasherDefault::<Mixer>::new().hash_one(self.key);
        (std::ptr::from_ref(self.table).addr(), hash)
    }
}

/// Leaves a state vacant when its body unwinds.
pub struct Release<'a, K: Point, V: Clone>(State<'a, K, V>, Option<Run>);

impl<K: Point, V: Clone> Drop for Release<'_, K, V> {
    #[inline(never)]
    fn drop(&mut self) {
        let Release(State { table, key }, run) = *self;
        match (table.cell_of_run(key, run), run) {
            (Some(cell), _) => _ = table.cells.settle(cell, None),
            (None, run) => run.into_iter().for_each(|run| table.spill.release(run)),
        }
    }
}

impl<K: Point, V: Clone> Table for LearnedTable<K, V> {
    type Key = K;
    type Value = V;
    type Layout = ();

    #[inline]
    fn site(&self) -> &Site<K> {
        &self.spill.site
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View::of(self)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_in_array(View { table, .. }: &View<'_, Self>, key: &K) -> Result<V, usize> {
        table.cells.glance(table.bounds.locate(*key).ok_or(OUTSIDE)?).ok_or(0)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_hashed(&self, hint: usize, key: &K) -> Result<V, usize> {
        if hint == OUTSIDE { self.spill.find(key).map_err(|_| 0) } else { Err(0) }
    }

    /// A watcher may have moved the array since the hint was given.
    #[inline(always)]
    fn compute_in(
        &View { table, .. }: &View<'_, Self>,
        _: usize,
        caller: Caller<'_>,
        key: K,
        body: impl FnOnce(Caller<'_>, K) -> V,
    ) -> V {
        #[cfg(not(debug_assertions))]
        let key = key.field_by_field();
        let run = match table.start(caller, key) {
            Ok(run) => run,
            Err(value) => return value,
        };
        let release = Release(State { table, key }, run);
        let value = body(Some(&Frame { caller, table: &release.0, cell: 0 }), key);
        table.finish(caller, run, key, value.clone());
        forget(release);
        value
    }

    fn key_of(&self, cell: usize) -> K {
        self.spill.key_of(cell)
    }

    fn copy_key(key: &K) -> K {
        *key
    }

    fn mix_key(key: &K, state: &mut Mixer) {
        key.hash(state);
    }

    fn cell_of(&self, key: &K) -> usize {
        self.spill.cell_of(key)
    }

    fn done_strays(&self) -> Vec<K> {
        let pages = self.pages.borrow();
        let done = pages.open_cells().flatten().filter(|&cell| self.cells.is_done(cell));
        done.map(|cell| self.bounds.key_at(cell)).chain(self.spill.done_strays()).collect()
    }

    fn is_busy(&self) -> bool {
        self.spill.is_busy()
    }

    fn kept_ledger(&self) -> Option<&Ledger> {
        self.spill.kept_ledger()
    }

    fn usage(&self) -> Stats {
        let spill = self.spill.usage();
        Stats {
            states: spill.states + self.cells.filled(),
            bytes: spill.bytes + self.pages.borrow().bytes(Self::sizes()),
            ..spill
        }
    }
}
