//! What a handle keeps of a sweep that rolls.
//!
//! The table is cut into *blocks*: so many layers, or a tile of anti-diagonals. Each has a
//! *checkpoint*, the few layers or fronts before it, from which the schedule can fill it again.

mod finger;
pub(super) mod stretches;
pub(crate) mod tiling;

use std::cell::{Cell, RefCell};
use std::mem::{needs_drop, size_of};
use std::ops::Range;

use self::finger::Finger;
use self::stretches::Stretches;
use self::tiling::{Tiling, forced_length};
use super::frontier::{Advance, Frontier};
use crate::pace::Pace;
use crate::query::Swept;
use crate::shape::Shape;
use crate::stack::with_room_to_drop;
use crate::table::array::ArrayTable;

/// The bytes of the largest table that is kept whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Holding(usize);

impl Holding {
    pub const USUAL: Self = Holding(4 << 20);
    /// For cells that each make many calls, and that tracing would have to compute again.
    pub const COSTLY: Self = Holding(64 << 20);
    pub(super) const ALL: Self = Holding(usize::MAX);

    pub(super) fn fits<V>(self, cells: usize) -> bool {
        if forced_length().is_some() {
            return self == Self::ALL;
        }
        cells.saturating_mul(size_of::<V>().max(1) + usize::from(needs_drop::<V>()) * OWNED_BYTES)
            <= self.0
    }
}

/// What a result that owns memory is taken to own.
const OWNED_BYTES: usize = 64;

pub struct Archive<K, V> {
    pub(super) holding: Holding,
    /// Whether no call is expected to go ahead along the second key.
    pub(super) may_narrow: Cell<bool>,
    pub(super) swept: Cell<Swept>,
    pub(super) is_limited: Cell<bool>,
    pub(super) advance: Cell<Advance>,
    /// While a watched sweep runs, the cells that it has passed.
    pub(super) passed: Cell<usize>,
    /// While a sweep runs, the bytes that it holds beside the shelves.
    pub(super) working: Cell<usize>,
    /// Never borrowed while a body or a callback runs.
    pub(super) shelves: RefCell<Shelves<K, V>>,
    /// A stencil's fronts. For a narrow band they take longer to allocate than a block to fill.
    pub(super) room: Cell<Vec<V>>,
}

pub(crate) struct Shelves<K, V> {
    /// Those that the sweep has finished.
    pub(crate) blocks: Vec<Stored<V>>,
    latest_block: Finger,
    /// By cell: the latest layers, or all that are swept of a table that is kept whole.
    pub(crate) last: Stretches<V>,
    /// The block that tracing is in, and what has been recomputed of it.
    pub(crate) crossing: (usize, Stretches<V>),
    pub(crate) states: usize,
    pub(crate) tiling: Option<Tiling<K, V>>,
}

/// A block.
pub(crate) struct Stored<V> {
    /// Its first cell, unless it is a tile.
    pub(crate) start: usize,
    pub(crate) checkpoint: Stretches<V>,
    /// Its checkpoint's results and its own, if it is kept.
    pub(crate) results: Option<Stretches<V>>,
    /// How often tracing has had it recomputed.
    pub(super) crossings: u8,
    /// How many results users have read of it.
    lookups: usize,
    /// Whether it is a tile whose results have been put in rows.
    is_in_rows: bool,
}

impl<V> Stored<V> {
    pub(crate) fn at(start: usize, checkpoint: Stretches<V>) -> Self {
        Stored { start, checkpoint, results: None, crossings: 0, lookups: 0, is_in_rows: false }
    }
}

/// Along a row, a tile's results lie far apart, and each lookup misses the cache. It is put in
/// rows once a lookup has come for this many of its results, which by then has cost as much.
const RESULTS_PER_LOOKUP: usize = 32;

/// What one run of a schedule is to do for an archive.
pub(crate) struct Errand<'a, S: Shape, V> {
    pub(super) archive: &'a Archive<S::Key, V>,
    pub(super) table: &'a ArrayTable<S, V>,
    pub(super) chore: Chore<'a, V>,
    pub(super) pace: &'a Pace<'a>,
}

/// A watcher hears of this much new memory at once.
const NOTABLE_BYTES: usize = 1 << 20;

impl<S: Shape, V: Clone> Errand<'_, S, V> {
    /// Pads `buffer` over its `new` capacity, which for a large table takes a while.
    #[inline(never)]
    pub(super) fn pad_in_stints(&self, buffer: &mut Vec<V>, new: Range<usize>, padding: &V) {
        let stint = NOTABLE_BYTES.div_ceil(size_of::<V>().max(1));
        for start in new.clone().step_by(stint) {
            let len = stint.min(new.end - start);
            self.occupy(len);
            buffer.resize(start + len, padding.clone());
        }
    }

    /// Counts room for `values` that is about to be filled.
    pub(crate) fn occupy(&self, values: usize) {
        let (working, bytes) = (&self.archive.working, values.saturating_mul(size_of::<V>()));
        working.set(working.get().saturating_add(bytes));
        if bytes >= NOTABLE_BYTES {
            self.pace.end_stint(0);
        }
    }

    /// Undoes [`Errand::occupy`], as the values go on the shelves or are dropped.
    pub(crate) fn vacate(&self, values: usize) {
        let working = &self.archive.working;
        working.set(working.get().saturating_sub(values.saturating_mul(size_of::<V>())));
    }
}

/// Is given results, from a place on.
pub(crate) type Feed<'a, V> = &'a dyn Fn(usize, &[V]);

pub(crate) enum Chore<'a, V> {
    /// Sweep the blocks that are left. With a feed, sweep all, and give it every result.
    Finish(Option<Feed<'a, V>>),
    /// Add a block's results to its checkpoint's. Given a cell, only what leads up to that is needed.
    Redo { block: usize, up_to: Option<usize>, results: &'a RefCell<Stretches<V>> },
}

impl<K, V> Default for Shelves<K, V> {
    fn default() -> Self {
        Shelves {
            blocks: Vec::new(),
            latest_block: Finger::default(),
            last: Stretches::default(),
            crossing: Default::default(),
            states: 0,
            tiling: None,
        }
    }
}

impl<K, V> Archive<K, V> {
    /// Drops every result.
    pub(super) fn clear(&self) {
        let states = self.shelves.borrow().states;
        with_room_to_drop::<V, _>(states, || drop((self.shelves.take(), self.room.take())));
        self.swept.set(Swept::NotYet);
    }
}

impl<K, V> Drop for Archive<K, V> {
    fn drop(&mut self) {
        if needs_drop::<V>() {
            self.clear();
        }
    }
}

impl<K, V: Clone> Archive<K, V> {
    pub fn blank(holding: Holding) -> Self {
        Archive {
            holding,
            may_narrow: Cell::new(false),
            swept: Cell::new(Swept::NotYet),
            is_limited: Cell::new(true),
            advance: Cell::default(),
            passed: Cell::new(0),
            working: Cell::new(0),
            shelves: RefCell::default(),
            room: Cell::default(),
        }
    }

    pub fn whole() -> Self {
        Self::blank(Holding::ALL)
    }

    pub fn narrowing(self) -> Self {
        self.may_narrow.set(true);
        self
    }

    pub(super) fn frontier(&self) -> Frontier {
        self.advance.get().frontier.unwrap_or(Frontier::NONE)
    }

    pub(super) fn keeps_whole(&self, cells: usize) -> bool {
        self.holding.fits::<V>(cells)
    }
}

impl<K, V: Clone> Shelves<K, V> {
    /// The block of `key`, whose cell is `cell`, and its place there. `None` if that is yet to be swept.
    #[inline(always)]
    pub(super) fn block_of(&self, key: &K, cell: usize) -> Option<(usize, usize)> {
        if let Some(tiling) = &self.tiling {
            let (tile, (x, y)) = tiling.tile_of(key);
            let line = if self.blocks.get(tile)?.is_in_rows { x } else { x + y };
            return Some((tile, tiling.grid.place(line, y)));
        }
        let block = self.latest_block.last_up_to(cell, &self.blocks, |block| block.start)?;
        (cell < self.states).then_some((block, cell))
    }

    /// The result for `key`, if it is in the last layers or in a block that is kept.
    #[inline(always)]
    pub(super) fn look_up(&mut self, key: &K, cell: usize) -> Option<V> {
        if let Some(value) = self.last.value_at(cell) {
            return Some(value.clone());
        }
        let (block, place) = self.block_of(key, cell)?;
        let stored = &mut self.blocks[block];
        let results = stored.results.as_ref()?;
        let value = results.value_at(place)?.clone();
        stored.lookups += 1;
        if stored.lookups == results.values.len() / RESULTS_PER_LOOKUP + 1 {
            self.put_in_rows(block);
        }
        Some(value)
    }

    #[cold]
    fn put_in_rows(&mut self, block: usize) {
        // A table that is kept whole has no last layers, and moves to an array as it is read.
        let (Some(tiling), false) = (&self.tiling, self.last.values.is_empty()) else { return };
        let tile = &mut self.blocks[block];
        if let Some(rows) = tile.results.as_ref().and_then(|fronts| fronts.by_rows(&tiling.grid)) {
            (tile.results, tile.is_in_rows) = (Some(rows), true);
        }
    }

    pub(super) fn bytes_shelved(&self) -> usize {
        let blocks =
            self.blocks.iter().flat_map(|block| block.results.iter().chain([&block.checkpoint]));
        let bytes: usize =
            blocks.chain([&self.last, &self.crossing.1]).map(Stretches::bytes_used).sum();
        bytes + self.tiling.as_ref().map_or(0, Tiling::border_bytes)
    }
}

/// How many of `count` layers or fronts make a block, if its checkpoint takes `depth`. All the
/// checkpoints then take a quarter of one block's memory, which only tracing needs.
pub(super) fn block_length(count: usize, depth: usize) -> usize {
    if let Some(length) = forced_length() {
        return length.max(depth);
    }
    #[allow(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss)]
    let root = (count as f64 * depth as f64).sqrt() as usize;
    depth.max(2 * root)
}
