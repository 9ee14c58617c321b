//! The table of a function with ranges.

use std::cell::{Cell, OnceCell};
use std::mem::size_of;

use super::hash::HashTable;
use super::{Table, View};
use crate::error::{FailureKind, TOO_LARGE};
use crate::frames::{Caller, Frame, latest_keys};
use crate::shape::{RowReach, Shape};
use crate::site::Site;
use crate::stack::with_room_to_drop;
use crate::stats::Stats;
use crate::store::cells::{Cells, DoneCells};

/// Keys without a cell go to a hash table, whose cells are numbered after those of the ranges.
pub struct ArrayTable<S: Shape, V> {
    pub(crate) shape: S,
    /// The ranges as they were written, if the shape leaves out keys of theirs that the recursion is not expected to reach.
    pub(crate) written: Option<Box<S>>,
    /// Behind a sweep, which holds its own cells, it is allocated only when needed.
    pub(crate) cells: OnceCell<Cells<V>>,
    spill: HashTable<S, V>,
    /// The states in the spill whose keys are in the ranges, but came before the array did or have no cell in it.
    early: Cell<usize>,
    pub(crate) is_strict: bool,
    /// Reported by the first call, since making a handle cannot fail.
    pub(crate) oversized: bool,
    /// While a sweep runs in the table itself, the spill may hold no more states than this.
    pub(crate) spill_limit: Cell<usize>,
    /// Whether a sweep stores the base cases that it meets outside its plan, as top-down does.
    pub(crate) keeps_bases: bool,
    /// Set for a sweep with `monotone!`.
    pub(crate) row_reach: Option<RowReach>,
}

/// Results need not be `Clone` yet, so that the check of that gives the only error.
impl<S: Shape, V> ArrayTable<S, V> {
    #[inline]
    pub fn allocated(site: Site<S::Key>, shape: S) -> Self {
        let mut table = Self::unallocated(site, shape);
        table.oversized = !table.allocate_cells();
        table
    }

    #[inline]
    pub fn unallocated(site: Site<S::Key>, shape: S) -> Self {
        ArrayTable {
            spill: HashTable::new(site, &shape),
            oversized: shape.cells() == usize::MAX,
            shape,
            written: None,
            cells: OnceCell::new(),
            early: Cell::new(0),
            is_strict: false,
            spill_limit: Cell::new(usize::MAX),
            keeps_bases: false,
            row_reach: None,
        }
    }

    /// Whether the array exists, or its memory could be had.
    #[inline]
    pub(crate) fn allocate_cells(&self) -> bool {
        self.cells.get().is_some()
            || Cells::allocate(self.shape.cells()).is_some_and(|new| self.cells.set(new).is_ok())
    }

    #[inline]
    pub fn strict(mut self) -> Self {
        self.is_strict = true;
        self
    }

    #[inline]
    pub fn keeping_bases(mut self) -> Self {
        self.keeps_bases = true;
        self
    }

    #[inline]
    pub fn guided(mut self, reach: RowReach) -> Self {
        self.row_reach = Some(reach);
        self
    }

    pub fn narrowed_from(mut self, written: S) -> Self {
        self.written = Some(Box::new(written));
        self
    }

    pub(crate) fn written_shape(&self) -> &S {
        self.written.as_deref().unwrap_or(&self.shape)
    }
}

impl<S: Shape, V: Clone> ArrayTable<S, V> {
    /// An empty table with the same options, and no array.
    pub(crate) fn empty_like(&self, shape: S) -> Self {
        ArrayTable {
            is_strict: self.is_strict,
            keeps_bases: self.keeps_bases,
            written: self.written.clone(),
            ..Self::unallocated(*self.site(), shape)
        }
    }

    #[inline(always)]
    pub(crate) fn done(&self) -> DoneCells<'_, V> {
        self.cells.get().map_or(DoneCells::empty(), Cells::done)
    }

    /// The results in the array.
    pub(crate) fn filled(&self) -> usize {
        self.cells.get().map_or(0, |cells| cells.filled.get())
    }

    /// Whether `key`, which has no cell, is in the ranges all the same.
    pub(crate) fn is_left_out(&self, key: &S::Key) -> bool {
        self.written.as_ref().is_some_and(|written| written.locate(key).is_some())
    }

    /// Widens ranges that end just short of an outermost call.
    #[inline]
    pub(crate) fn stretch_for(&mut self, key: &S::Key) {
        if self.shape.locate(key).is_none() && !self.is_strict {
            self.shape.stretch_to(key);
        }
    }

    /// [`Table::on_own_stack`] for a sweep, which drops results as it goes.
    #[inline(always)]
    pub(crate) fn with_room_to_sweep<R>(&self, work: impl FnOnce() -> R) -> R {
        self.on_own_stack(|| with_room_to_drop::<V, _>(self.shape.cells(), work))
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

    /// [`ArrayTable::store`] for the cells from `start` on.
    pub(crate) fn store_from(&self, start: usize, values: &[V]) {
        for (cell, value) in (start..).zip(values) {
            match self.cells.get().and_then(|cells| cells.claim(cell)) {
                Some(claim) => claim.fill(value.clone()),
                None => self.store(self.shape.key_at(cell), value),
            }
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
        let is_limited = self.is_strict || self.spilled() >= self.spill_limit.get();
        if cell != usize::MAX || self.oversized || is_limited {
            // A solve that began before the array was allocated does not look in it.
            if let Some(value) = self.done().read(cell) {
                return value.clone();
            }
            self.check_for_failure(cell, caller, &key);
        }
        self.spill.find(&key).unwrap_or_else(|hint| {
            let is_in_ranges = cell != usize::MAX || self.is_left_out(&key);
            let value = self.spill.compute_for((self, self.shape.cells()), hint, caller, key, body);
            self.early.set(self.early.get() + usize::from(is_in_ranges));
            value
        })
    }

    #[cold]
    fn check_for_failure(&self, cell: usize, caller: Caller<'_>, key: &S::Key) {
        self.check_size();
        if cell != usize::MAX && self.cells.get().is_some() {
            self.spill.check_for_cycle(&Frame { caller, table: self, cell }, None);
        }
        if self.is_strict
            && let Some(stray) = self.written_shape().stray(key)
        {
            let keys = caller.map(|_| format!("; latest keys: {}", latest_keys(caller)));
            let detail = stray + &keys.unwrap_or_default();
            self.site().raise((FailureKind::OutOfRange, "key out of range"), &detail);
        }
        if self.spilled() >= self.spill_limit.get() {
            self.site().raise(
                (FailureKind::OutOfRange, "too many keys out of range"),
                &latest_keys(caller),
            );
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
        find_cell(&self.shape, &self.done(), key)
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View { table: self, layout: self.shape.clone(), cells: self.done() }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        let Some(claim) = self.cells.get().and_then(|cells| cells.claim(cell)) else {
            return self.compute_elsewhere(cell, caller, key, body);
        };
        let value = body(Some(&Frame { caller, table: self, cell }), key);
        claim.fill(value.clone());
        value
    }

    fn key_of(&self, cell: usize) -> S::Key {
        match cell.checked_sub(self.shape.cells()) {
            Some(spilled) => self.spill.key_of(spilled),
            None => self.shape.key_at(cell),
        }
    }

    fn copy_key(key: &S::Key) -> S::Key {
        S::copy(key)
    }

    fn cell_of(&self, key: &S::Key) -> Option<usize> {
        self.shape.locate(key).or_else(|| Some(self.shape.cells() + self.spill.cell_of(key)?))
    }

    fn done_cells(&self) -> Vec<usize> {
        let (count, done) = (self.shape.cells(), self.done());
        let own = (0..count).filter(|&cell| done.read(cell).is_some()).take(self.filled());
        let spilled = (self.spill.done_cells().into_iter())
            .map(|at| self.shape.locate(&self.spill.key_of(at)).unwrap_or(count + at));
        own.chain(spilled.filter(|&cell| done.read(cell).is_none())).collect()
    }

    #[inline]
    fn check_size(&self) {
        if self.oversized {
            self.too_large();
        }
    }

    fn each_left_out(&self, each: &dyn Fn(S::Key)) {
        let Some(written) = &self.written else { return };
        let keys = (0..written.cells()).map(|cell| written.key_at(cell));
        keys.filter(|key| self.shape.locate(key).is_none()).for_each(each);
    }

    fn left_out(&self) -> usize {
        self.written_shape().cells() - self.shape.cells()
    }

    fn array_holds(&self, cell: usize) -> bool {
        cell < self.shape.cells()
    }

    fn is_busy(&self) -> bool {
        self.spill.is_busy()
    }

    fn usage(&self) -> Stats {
        let (spill, cells) = (self.spill.usage(), self.shape.cells());
        let spilled = spill.states - self.early.get();
        Stats {
            states: self.written_shape().cells().min(self.filled() + self.early.get()) + spilled,
            spilled,
            bytes: self.cells.get().map_or(0, Cells::bytes_taken) + spill.bytes,
            cells: (cells < usize::MAX).then_some(cells),
        }
    }
}
