//! The table of a function with ranges.

use std::cell::Cell;
use std::mem::size_of;

use super::hash::HashTable;
use super::{Table, View};
use crate::error::TOO_LARGE;
use crate::frames::{Caller, Frame, latest_keys};
use crate::key::identity::Identity;
use crate::shape::Shape;
use crate::site::Site;
use crate::stats::Stats;
use crate::store::cells::{Cells, DoneCells};

/// Keys without a cell go to a hash table, whose cells are numbered after the array's.
pub struct ArrayTable<S: Shape, V> {
    pub(crate) shape: S,
    pub(crate) cells: Cells<V>,
    spill: HashTable<S, V>,
    /// With `strict`: [`Shape::stray`], which a bundle needs only then.
    pub(crate) stray: Option<Stray<S>>,
    /// Reported by the first call, since making a handle cannot fail.
    pub(crate) oversized: bool,
    /// While a sweep runs in the table itself, the spill may hold no more states than this.
    pub(crate) spill_limit: Cell<usize>,
    pub(crate) swept: Cell<Swept>,
    /// Whether a sweep stores the base cases that it meets outside its plan, as top-down does.
    pub(crate) keeps_bases: bool,
}

type Stray<S> = fn(&S, &<S as Identity>::Key) -> Option<String>;

/// How far `bottom_up` has filled a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Swept {
    NotYet,
    /// Its budget left cells empty, which a sweep without one would fill.
    Partly,
    ForGood,
}

impl<S: Shape, V: Clone> ArrayTable<S, V> {
    #[inline]
    pub fn new(site: Site<S::Key>, shape: S) -> Self {
        let cells = Cells::allocate(shape.cells());
        let oversized = cells.is_none();
        Self::with_cells(site, shape, cells.unwrap_or_else(Cells::none), oversized)
    }

    /// Whether the memory could be had.
    #[inline]
    pub(crate) fn allocate_cells(&mut self) -> bool {
        Cells::allocate(self.shape.cells()).map(|cells| self.cells = cells).is_some()
    }

    /// A table without its array, behind a sweep, which holds its own cells.
    #[inline]
    pub fn unallocated(site: Site<S::Key>, shape: S) -> Self {
        let oversized = shape.cells() == usize::MAX;
        Self::with_cells(site, shape, Cells::none(), oversized)
    }

    #[inline]
    fn with_cells(site: Site<S::Key>, shape: S, cells: Cells<V>, oversized: bool) -> Self {
        ArrayTable {
            spill: HashTable::new(site, &shape),
            shape,
            cells,
            stray: None,
            oversized,
            spill_limit: Cell::new(usize::MAX),
            swept: Cell::new(Swept::NotYet),
            keeps_bases: false,
        }
    }

    #[inline]
    pub fn strict(mut self) -> Self {
        self.stray = Some(S::stray);
        self
    }

    #[inline]
    pub fn keeping_bases(mut self) -> Self {
        self.keeps_bases = true;
        self
    }

    #[inline]
    pub(crate) fn is_strict(&self) -> bool {
        self.stray.is_some()
    }

    /// The states that were begun in the spill.
    pub(crate) fn spilled(&self) -> usize {
        self.spill.begun()
    }

    pub(crate) fn too_large(&self) -> ! {
        let size = match self.shape.cells() {
            usize::MAX => format!("more than {}", usize::MAX - 1),
            cells => cells.to_string(),
        };
        let (ranges, bytes) = (self.shape.ranges(), size_of::<V>() + 1);
        let detail = format!(
            "{ranges} make {size} cells of {bytes} bytes; narrow the ranges, or remove them to use a hash table"
        );
        self.spill.site.raise(TOO_LARGE, &detail)
    }

    /// The result for `key`, wherever it is kept.
    pub(crate) fn stored(&self, key: &S::Key) -> Option<V> {
        self.find(key).or_else(|_| self.spill.find(key)).ok()
    }

    /// Puts a result in the table, unless it has one.
    pub(crate) fn store(&self, key: S::Key, value: &V) {
        if let Err(hint) = self.find(&key) {
            self.compute(hint, None, key, |_, _| value.clone());
        }
    }

    /// A miss that found no vacant cell: a cycle, or a key for the spill.
    #[inline(never)]
    fn compute_elsewhere(
        &self,
        cell: usize,
        caller: Caller<'_>,
        key: S::Key,
        body: impl FnOnce(Caller<'_>, S::Key) -> V,
    ) -> V {
        let is_limited = self.is_strict() || self.spilled() >= self.spill_limit.get();
        if cell < self.cells.cell_count() || self.oversized || is_limited {
            self.check_for_failure(cell, caller, &key);
        }
        match self.spill.find(&key) {
            Ok(value) => value,
            Err(hint) => {
                self.spill.compute_for((self, self.cells.cell_count()), hint, caller, key, body)
            }
        }
    }

    #[cold]
    fn check_for_failure(&self, cell: usize, caller: Caller<'_>, key: &S::Key) {
        if self.oversized {
            self.too_large();
        }
        if cell < self.cells.cell_count() {
            self.site().raise("cycle", &Frame { caller, table: self, cell }.cycle());
        }
        if let Some(stray) = self.stray.and_then(|stray| stray(&self.shape, key)) {
            let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
            self.site().raise("key out of range", &(stray + &keys.unwrap_or_default()));
        }
        if self.spilled() >= self.spill_limit.get() {
            self.site().raise("too many keys out of range", &latest_keys(caller));
        }
    }
}

#[inline(always)]
fn find_cell<S: Shape, V: Clone>(
    shape: &S,
    cells: &DoneCells<'_, V>,
    key: &S::Key,
) -> Result<V, usize> {
    let Some(cell) = shape.locate(key) else { return Err(usize::MAX) };
    match cells.read(cell) {
        Some(value) => Ok(value.clone()),
        None => Err(cell),
    }
}

impl<S: Shape, V: Clone> Table for ArrayTable<S, V> {
    type Key = S::Key;
    type Value = V;
    type Layout = S;

    #[inline]
    fn site(&self) -> &Site<S::Key> {
        &self.spill.site
    }

    #[inline(always)]
    fn find(&self, key: &S::Key) -> Result<V, usize> {
        find_cell(&self.shape, &self.cells.done(), key)
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View { table: self, layout: self.shape.clone(), cells: self.cells.done() }
    }

    #[inline(always)]
    fn find_in(view: &View<'_, Self>, key: &S::Key) -> Result<V, usize> {
        find_cell(&view.layout, &view.cells, key)
    }

    #[inline(always)]
    fn compute(
        &self,
        cell: usize,
        caller: Caller<'_>,
        key: S::Key,
        body: impl FnOnce(Caller<'_>, S::Key) -> V,
    ) -> V {
        let Some(claim) = self.cells.claim(cell) else {
            return self.compute_elsewhere(cell, caller, key, body);
        };
        let value = body(Some(&Frame { caller, table: self, cell }), key);
        claim.fill(value.clone());
        value
    }

    fn key_of(&self, cell: usize) -> S::Key {
        match cell.checked_sub(self.cells.cell_count()) {
            Some(spilled) => self.spill.key_of(spilled),
            None => self.shape.key_at(cell),
        }
    }

    fn copy_key(key: &S::Key) -> S::Key {
        S::copy(key)
    }

    fn cell_of(&self, key: &S::Key) -> Option<usize> {
        let own = self.shape.locate(key).filter(|&cell| cell < self.cells.cell_count());
        own.or_else(|| Some(self.cells.cell_count() + self.spill.cell_of(key)?))
    }

    fn done_cells(&self) -> Vec<usize> {
        let count = self.cells.cell_count();
        let own = (0..count).filter(|&cell| self.cells.done().read(cell).is_some());
        let spilled = self.spill.done_cells().into_iter().map(|cell| count + cell);
        own.take(self.cells.filled.get()).chain(spilled).collect()
    }

    fn usage(&self) -> Stats {
        let spill = self.spill.usage();
        Stats {
            states: self.cells.filled.get() + spill.states,
            spilled: spill.states,
            bytes: self.cells.bytes_taken() + spill.bytes,
        }
    }
}
