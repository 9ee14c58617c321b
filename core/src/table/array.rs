//! The table of a function with ranges.

use std::cell::Cell;
use std::mem::size_of;

use super::Table;
use super::hash::HashTable;
use crate::frames::{Caller, Frame, latest_keys};
use crate::key::identity::Identity;
use crate::shape::Shape;
use crate::site::Site;
use crate::stats::Stats;
use crate::store::cells::Cells;

type Refusal<S> = fn(&S, &<S as Identity>::Key) -> Option<String>;

/// Keys without a cell go to a hash table, whose cells are numbered after the array's.
pub struct ArrayTable<S: Shape, V> {
    pub(crate) shape: S,
    pub(crate) cells: Cells<V>,
    spill: HashTable<S, V>,
    /// With `strict`, [`Shape::stray`].
    pub(crate) refusal: Option<Refusal<S>>,
    /// Reported by the first call, since making a handle cannot fail.
    pub(crate) oversized: bool,
    /// Whether `bottom_up` has had its turn.
    pub(crate) swept: Cell<bool>,
}

impl<S: Shape, V: Clone> ArrayTable<S, V> {
    #[inline]
    pub fn new(site: Site<S::Key>, shape: S) -> Self {
        let mut table = Self::unallocated(site, shape);
        match Cells::allocate(table.shape.cells()) {
            Some(cells) => table.cells = cells,
            None => table.oversized = true,
        }
        table
    }

    /// A table without its array, behind a sweep that keeps only a few layers.
    #[inline]
    pub fn unallocated(site: Site<S::Key>, shape: S) -> Self {
        let (spill, oversized) = (HashTable::new(site, &shape), shape.cells() == usize::MAX);
        ArrayTable {
            shape,
            cells: Cells::none(),
            spill,
            refusal: None,
            oversized,
            swept: Cell::new(false),
        }
    }

    #[inline]
    pub fn strict(mut self) -> Self {
        self.refusal = Some(S::stray);
        self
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
        self.spill.site.raise("table too large", &detail)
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
        if cell < self.cells.cell_count() || self.oversized || self.refusal.is_some() {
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
        if let Some(stray) = self.refusal.and_then(|refusal| refusal(&self.shape, key)) {
            let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
            self.site().raise("key out of range", &(stray + &keys.unwrap_or_default()));
        }
    }
}

impl<S: Shape, V: Clone> Table for ArrayTable<S, V> {
    type Key = S::Key;
    type Value = V;

    #[inline]
    fn site(&self) -> &Site<S::Key> {
        &self.spill.site
    }

    #[inline(always)]
    fn find(&self, key: &S::Key) -> Result<V, usize> {
        let Some(cell) = self.shape.locate(key) else { return Err(usize::MAX) };
        match self.cells.read(cell) {
            Some(value) => Ok(value.clone()),
            None => Err(cell),
        }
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
        let own = (0..count).filter(|&cell| self.cells.read(cell).is_some());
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
