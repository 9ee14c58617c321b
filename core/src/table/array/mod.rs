//! The table of a function with ranges.

mod claims;

use std::cell::{Cell, OnceCell};

use super::hash::HashTable;
use super::ledger::Ledger;
use super::{OUTSIDE, Table, View};
use crate::error::{FailureKind, TOO_LARGE};
use crate::frames::{Caller, Describe, Frame, latest_keys};
use crate::key::mixer::Mixer;
use crate::notes::{Topic, note};
use crate::shape::{RowReach, Shape};
use crate::site::Site;
use crate::stack::with_room_to_drop;
use crate::stats::Stats;
use crate::store::cells::Cells;
use crate::store::covered::Covered;

/// Ranges that are too large for an array count as not written, up to this many states. Dense keys would go on
/// until they had filled the memory.
const MOST_STATES_WITHOUT_ARRAY: usize = 1 << 24;

/// Ranges with more cells number no key, as their numbers may wrap.
const MOST_NUMBERED: usize = usize::MAX / 2;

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
    /// Whether the array was needed, and could not be had.
    lacks_array: Cell<bool>,
    /// While a sweep runs in the table itself, the spill may hold no more states than this.
    pub(crate) spill_limit: Cell<usize>,
    /// Whether a sweep stores the base cases that it meets outside its plan, as top-down does.
    pub(crate) keeps_bases: bool,
    /// Whether a plain call's sweep knows no order for the keys.
    pub(crate) is_unordered: bool,
    /// Set for a sweep with `monotone!`.
    pub(crate) row_reach: Option<RowReach>,
}

/// Results need not be `Clone` yet, so that the check of that gives the only error.
impl<S: Shape, V> ArrayTable<S, V> {
    #[inline(always)]
    pub fn allocated(site: Site<S::Key>, shape: S) -> Self {
        let cells = Cells::allocate(shape.cells(), false);
        Self::with(site, shape, cells.is_none(), cells.map_or(OnceCell::new(), OnceCell::from))
    }

    #[inline]
    pub fn unallocated(site: Site<S::Key>, shape: S) -> Self {
        let lacks_array = shape.cells() == usize::MAX;
        Self::with(site, shape, lacks_array, OnceCell::new())
    }

    #[inline(always)]
    fn with(site: Site<S::Key>, shape: S, lacks_array: bool, cells: OnceCell<Cells<V>>) -> Self {
        ArrayTable {
            spill: HashTable::new(site, &shape),
            lacks_array: Cell::new(lacks_array),
            shape,
            written: None,
            cells,
            early: Cell::new(0),
            is_strict: false,
            spill_limit: Cell::new(usize::MAX),
            keeps_bases: false,
            is_unordered: false,
            row_reach: None,
        }
    }

    /// Whether the array exists, or its memory could be had.
    #[inline]
    pub(crate) fn allocate_cells(&self) -> bool {
        let has_array = self.try_for_cells();
        self.lacks_array.set(!has_array);
        has_array
    }

    /// The same, for an array that is not needed.
    pub(crate) fn try_for_cells(&self) -> bool {
        self.cells.get().is_some()
            || Cells::allocate(self.shape.cells(), false)
                .is_some_and(|new| self.cells.set(new).is_ok())
    }

    /// Whether there are too many cells to count, and so to sweep.
    #[inline]
    pub(crate) fn is_oversized(&self) -> bool {
        self.shape.cells() == usize::MAX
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
    pub fn unordered(mut self) -> Self {
        self.is_unordered = true;
        self
    }

    /// For a body with a filter by value, whose tree only a sweep in order can fill.
    pub fn with_plain_filter(self) -> Self {
        let origin = self.spill.site.origin;
        note(origin, Topic::PlainFilter, &|| {
            format!(
                "in {}, the calls show no order of the keys, so a `range_query!` with a filter by value runs as its plain chain; \
                 let its range end at the key, as `0..i` does, and sort the items first if need be",
                origin.name
            )
        });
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
    pub(crate) fn empty_like(&self) -> Self {
        ArrayTable {
            is_strict: self.is_strict,
            keeps_bases: self.keeps_bases,
            written: self.written.clone(),
            ..Self::unallocated(*self.site(), self.shape.clone())
        }
    }

    #[inline]
    pub(crate) fn read_cell(&self, cell: usize) -> Option<V> {
        self.cells.get()?.read(cell)
    }

    #[inline]
    pub(crate) fn is_done(&self, cell: usize) -> bool {
        self.cells.get().is_some_and(|cells| cells.is_done(cell))
    }

    fn numbered_cell(&self, key: &S::Key) -> Option<usize> {
        self.shape.locate(key).filter(|_| self.shape.cells() <= MOST_NUMBERED)
    }

    fn first_stray(&self) -> usize {
        self.shape.cells().min(MOST_NUMBERED)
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
        if self.shape.locate(key).is_none() && !self.is_strict && !self.is_oversized() {
            self.shape.stretch_to(key);
        }
    }

    /// [`Table::with_room_for_body`] for a sweep, which drops results as it goes.
    #[inline(always)]
    pub(crate) fn with_room_to_sweep<R>(&self, work: impl FnOnce() -> R) -> R {
        self.with_room_for_body(|| with_room_to_drop::<V, _>(self.shape.cells(), work))
    }

    /// Makes `values`, one for each cell, the array.
    #[inline]
    pub(crate) fn take_over(&self, values: Vec<V>) {
        let _ = self.cells.set(Cells::holding(values));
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
        let (ranges, bytes) = (self.shape.ranges(), Cells::<V>::bytes_each());
        let detail = format!(
            "{ranges} make {size} cells of {bytes} bytes; narrow the ranges, or remove them to use a hash table"
        );
        self.spill.site.raise(TOO_LARGE, &detail)
    }

    /// The result for `key`, wherever it is kept.
    pub(crate) fn stored(&self, key: &S::Key) -> Option<V> {
        let in_array = self.shape.locate(key).and_then(|cell| self.read_cell(cell));
        in_array.or_else(|| self.spill.find(key).ok())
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
        caller: Caller<'_>,
        key: S::Key,
        body: impl FnOnce(Caller<'_>, S::Key) -> V,
    ) -> V {
        let cell = self.shape.locate(&key).unwrap_or(OUTSIDE);
        let is_limited = self.is_strict || self.spilled() >= self.spill_limit.get();
        if cell != OUTSIDE || self.lacks_array.get() || is_limited {
            // A solve that began before the array was allocated does not look in it.
            if let Some(value) = self.read_cell(cell) {
                return value;
            }
            self.check_for_failure(cell, caller, &key);
        }
        self.spill.find(&key).unwrap_or_else(|hint| {
            let is_in_ranges = cell != OUTSIDE || self.is_left_out(&key);
            let value = self.spill.compute(hint, caller, key, body);
            self.early.set(self.early.get() + usize::from(is_in_ranges));
            value
        })
    }

    #[cold]
    fn check_for_failure(&self, cell: usize, caller: Caller<'_>, key: &S::Key) {
        if self.is_strict || self.spilled() >= MOST_STATES_WITHOUT_ARRAY {
            self.check_size();
        }
        if self.cells.get().is_some_and(|cells| cells.is_running(cell)) {
            self.spill.check_for_cycle(&Frame { caller, table: self, cell });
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

/// Only the states that run in the array have it for their frames' table.
impl<S: Shape, V> Describe for ArrayTable<S, V> {
    fn function(&self) -> &'static str {
        self.spill.function()
    }

    fn describe(&self, cell: usize) -> String {
        (self.spill.site.show)(&self.shape.key_at(cell))
    }

    fn is_in_ranges(&self) -> bool {
        true
    }
}

impl<S: Shape, V: Clone> Table for ArrayTable<S, V> {
    type Key = S::Key;
    type Value = V;
    type Layout = S;
    const STORES_BASES: bool = true;

    #[inline]
    fn site(&self) -> &Site<S::Key> {
        &self.spill.site
    }

    #[inline(always)]
    fn view(&self) -> View<'_, Self> {
        View { table: self, array: Covered::new(&self.shape, self.cells.get()) }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_in_array(view: &View<'_, Self>, key: &S::Key) -> Result<V, usize> {
        view.array.glance(key).map_err(|has_cell| if has_cell { 0 } else { OUTSIDE })
    }

    /// Few keys spill, so that search is left to the miss. It finds the cell again too, as a hint would take a register.
    #[inline(always)]
    fn find_hashed(&self, _: usize, _: &S::Key) -> Result<V, usize> {
        Err(0)
    }

    #[inline(always)]
    fn find(&self, key: &S::Key) -> Result<V, usize> {
        self.shape.locate(key).and_then(|cell| self.cells.get()?.done().glance(cell)).ok_or(0)
    }

    /// A view would copy the shape.
    #[inline(always)]
    fn compute(
        &self,
        _: usize,
        caller: Caller<'_>,
        key: S::Key,
        body: impl FnOnce(Caller<'_>, S::Key) -> V,
    ) -> V {
        let claim = self.shape.locate(&key).and_then(|cell| self.cells.get()?.claim(cell));
        let Some(claim) = claim else { return self.compute_elsewhere(caller, key, body) };
        let value = body(Some(&Frame { caller, table: self, cell: claim.cell() }), key);
        claim.fill(value.clone());
        value
    }

    #[inline(always)]
    fn compute_in(
        view: &View<'_, Self>,
        _: usize,
        caller: Caller<'_>,
        key: S::Key,
        body: impl FnOnce(Caller<'_>, S::Key) -> V,
    ) -> V {
        let Some(claim) = view.array.claim(&key) else {
            return view.table.compute_elsewhere(caller, key, body);
        };
        let value = body(Some(&Frame { caller, table: view.table, cell: claim.cell() }), key);
        claim.fill(value.clone());
        value
    }

    #[inline]
    fn key_of(&self, cell: usize) -> S::Key {
        match cell.checked_sub(self.first_stray()) {
            Some(spilled) => self.spill.key_of(spilled),
            None => self.shape.key_at(cell),
        }
    }

    fn copy_key(key: &S::Key) -> S::Key {
        S::copy(key)
    }

    fn mix_key(key: &S::Key, state: &mut Mixer) {
        S::mix(key, state);
    }

    #[inline(always)]
    fn find_with_cell(&self, key: &S::Key) -> Option<(usize, V)> {
        let cell = self.shape.locate(key)?;
        Some((cell, self.cells.get()?.done().glance(cell)?))
    }

    fn cell_of(&self, key: &S::Key) -> usize {
        self.numbered_cell(key).unwrap_or_else(|| self.first_stray() + self.spill.cell_of(key))
    }

    fn done_cells(&self) -> Vec<usize> {
        let own = (0..self.shape.cells()).filter(|&cell| self.is_done(cell)).take(self.filled());
        let early = self.spill.done_strays().into_iter().filter_map(|key| self.numbered_cell(&key));
        own.chain(early.filter(|&cell| !self.is_done(cell))).collect()
    }

    fn done_strays(&self) -> Vec<S::Key> {
        let mut keys = self.spill.done_strays();
        keys.retain(|key| self.numbered_cell(key).is_none());
        keys
    }

    #[inline]
    fn check_size(&self) {
        if self.lacks_array.get() {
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

    fn is_busy(&self) -> bool {
        self.spill.is_busy()
    }

    fn kept_ledger(&self) -> Option<&Ledger> {
        self.spill.kept_ledger()
    }

    fn usage(&self) -> Stats {
        let (spill, cells) = (self.spill.usage(), self.shape.cells());
        let spilled = spill.states - self.early.get();
        Stats {
            states: self.written_shape().cells().min(self.filled() + self.early.get()) + spilled,
            spilled,
            bytes: self.cells.get().map_or(0, Cells::len) * Cells::<V>::bytes_each() + spill.bytes,
            cells: (cells < usize::MAX).then_some(cells),
        }
    }
}
