//! Anti-diagonals for a handle: strips as for a plain call, with a checkpoint every so many fronts.

use std::cell::RefCell;
use std::mem::take;
use std::ops::Range;

use crate::shape::Shape;
use crate::shape::planar::{Planar, XAxis, YAxis};
use crate::sweep::archive::stretches::Stretches;
use crate::sweep::archive::tiling::{Grid, Tiling, forced_length};
use crate::sweep::archive::{Chore, Errand, Feed, Holding, Stored, block_length};
use crate::sweep::fronts::buffers::Extension;
use crate::sweep::fronts::strips::{Diagonals, Strip};
use crate::sweep::run::{Run, Worker};

const FEWEST_TILED: usize = 1 << 12;

/// What the archive will keep of a strip.
pub(crate) struct Record<V> {
    number: usize,
    grid: Grid,
    is_whole: bool,
    tiles: Vec<Stored<V>>,
    /// The front at which the next tile begins, and its checkpoint so far.
    next_tile: usize,
    checkpoint: Stretches<V>,
    last_row: Stretches<V>,
    states: usize,
    /// About how many values it will hold.
    room: usize,
    /// What it has sent to the next strip.
    pub(crate) border: Vec<V>,
}

impl<V: Clone> Record<V> {
    pub(crate) fn of<const DEPTH: usize>(
        strip: &Strip<'_, V, DEPTH>,
        grid: Grid,
        errand: &Errand<'_, impl Planar, V>,
    ) -> Self {
        let cells = errand.table.shape.cells() / grid.width.div_ceil(grid.strip_width);
        let (is_whole, fronts) = (errand.keeps_whole(), strip.ts.len().max(1));
        let border = if strip.ys.end < grid.width { fronts * grid.border } else { 0 };
        let room =
            if is_whole { cells } else { grid.tiles_per_strip * DEPTH * (cells / fronts) + border };
        errand.occupy(room);
        let (checkpoint, last_row, tiles, border) = Default::default();
        let (number, next_tile) = (strip.ys.start / grid.strip_width, strip.ts.start);
        Record {
            number,
            grid,
            is_whole,
            tiles,
            next_tile,
            checkpoint,
            last_row,
            states: 0,
            room,
            border,
        }
    }

    /// [`Diagonals::fill_strip`]
    pub(crate) fn fill_until<P: Planar, const DEPTH: usize>(
        &mut self,
        (diagonals, worker): (&Diagonals<'_, P>, &Worker<'_, P, V>),
        (strip, until): (&mut Strip<'_, V, DEPTH>, usize),
        extend: &Extension<'_, P, V, DEPTH>,
        feed: Option<Feed<'_, V>>,
    ) -> bool {
        let (grid, bottom) = (self.grid, diagonals.xs.end - 1);
        let (row, row_start) = (diagonals.row(bottom), worker.shape.layer_start(bottom));
        for t in strip.ts.start..until.min(strip.ts.end) {
            if t == self.next_tile {
                let mut tile = Stored::at(0, take(&mut self.checkpoint));
                tile.results = self.is_whole.then(Stretches::default);
                self.tiles.push(tile);
                self.next_tile += grid.fronts_per_tile;
            }
            if !diagonals.fill_strip(worker, strip, t + 1, extend) {
                return false;
            }
            let known = strip.known();
            if t + DEPTH >= self.next_tile && !self.is_whole && !known.is_empty() {
                let place = grid.place(t, known.start);
                self.checkpoint.append_at(place, strip.newest_at(known.clone()));
            }
            let own = known.start.max(strip.ys.start)..known.end;
            if own.is_empty() {
                continue;
            }
            self.states += own.len();
            let place = grid.place(t, own.start);
            if let Some(results) = self.tiles.last_mut().and_then(|tile| tile.results.as_mut()) {
                results.append_at(place, strip.newest_at(own.clone()));
            } else if t - own.start == bottom {
                let cell = strip.newest_at(own.start..own.start + 1);
                self.last_row.append_at(row_start + own.start - row.start, cell);
            }
            if let Some(feed) = feed {
                feed(place, strip.newest_at(own));
            }
        }
        true
    }

    /// Adds the strip to the archive, unless a callback's own sweep has done so.
    pub(crate) fn shelve<P: Planar>(mut self, errand: &Errand<'_, P, V>) {
        errand.vacate(self.room);
        let (shelves, grid) = (&mut *errand.archive.shelves.borrow_mut(), self.grid);
        let number = self.number;
        let Some(tiling) = shelves.tiling.as_mut().filter(|tiling| tiling.borders.len() == number)
        else {
            return;
        };
        tiling.borders.push(self.border);
        self.tiles.resize_with(grid.tiles_per_strip, || Stored::at(0, Stretches::default()));
        shelves.blocks.append(&mut self.tiles);
        shelves.states += self.states;
        for (cell, values) in self.last_row.parts() {
            shelves.last.append_at(cell, values);
        }
    }
}

impl<P: Planar, V: Clone> Errand<'_, P, V> {
    /// Whether anti-diagonals are to be taken, whatever they are worth.
    pub(super) fn is_tiled_anyway(&self) -> bool {
        forced_length().is_some() || self.archive.shelves.borrow().tiling.is_some()
    }

    /// All the anti-diagonals of `shape`, unless the archive is to have rows.
    pub(super) fn diagonals_of<'s>(&self, shape: &'s P, border: usize) -> Option<Diagonals<'s, P>> {
        let (shelves, mut all) =
            (self.archive.shelves.borrow(), Diagonals::up_to(shape, shape.cells() - 1, border));
        all.width = all.hull.1.cells();
        let has_places = (all.xs.end.checked_add(all.width))
            .and_then(|fronts| fronts.checked_mul(all.width + 1));
        if shelves.tiling.is_some() {
            return Some(all);
        }
        // Rows go straight into an array, which answers lookups faster.
        let is_tiny = shape.cells() <= FEWEST_TILED && self.keeps_whole();
        let is_open = shelves.states == 0 && self.archive.holding != Holding::ALL && !is_tiny;
        (is_open && has_places.is_some()).then(|| all.if_convex())?
    }

    /// The archive's tiles, which the first sweep lays out.
    pub(crate) fn grid_for<const DEPTH: usize>(
        &self,
        diagonals: &Diagonals<'_, P>,
        strip_width: usize,
    ) -> Grid {
        let Diagonals { ref xs, width, border, hull, .. } = *diagonals;
        let strip_width = forced_length()
            .filter(|_| !P::RAGGED)
            .map_or(strip_width, |length| (length + 1).max(border));
        let new = || {
            let fronts = xs.len() + strip_width.min(width) + border;
            let all_fronts = fronts.saturating_mul(width.div_ceil(strip_width));
            // Tracing fills only a corner of each tile, in time that grows with the tile's length.
            let fronts_per_tile = if self.keeps_whole() {
                fronts
            } else {
                (block_length(all_fronts, DEPTH) / 2).max(DEPTH)
            };
            let tiles_per_strip = fronts.div_ceil(fronts_per_tile);
            Tiling {
                grid: Grid {
                    width,
                    strip_width,
                    top: xs.start,
                    border,
                    fronts_per_tile,
                    tiles_per_strip,
                },
                corner: (hull.0.origin, hull.1.origin),
                ranks: ranks_from::<P>,
                list_keys: list_keys::<P>,
                borders: Vec::new(),
            }
        };
        self.archive.shelves.borrow_mut().tiling.get_or_insert_with(new).grid
    }

    pub(crate) fn keeps_whole(&self) -> bool {
        self.archive.keeps_whole(self.table.shape.cells())
    }

    /// What the strip before `strip` has sent for these fronts.
    fn border_for<const DEPTH: usize>(
        &self,
        strip: &Strip<'_, V, DEPTH>,
        grid: Grid,
        ts: Range<usize>,
    ) -> Vec<V> {
        let shelves = self.archive.shelves.borrow();
        let before = (strip.ys.start / grid.strip_width).checked_sub(1);
        let sent = before.and_then(|before| shelves.tiling.as_ref()?.borders.get(before));
        sent.map_or_else(Vec::new, |sent| {
            let at = |t: usize| sent.len().min((t + grid.border - strip.ys.start) * grid.border);
            sent[at(ts.start)..at(ts.end)].to_vec()
        })
    }
}

fn ranks_from<P: Planar>(corner: &P::Key, key: &P::Key) -> (usize, usize) {
    (XAxis::<P>::rank(corner.0, key.0), YAxis::<P>::rank(corner.1, key.1))
}

fn list_keys<P: Planar>(&corner: &P::Key, t: usize, ys: Range<usize>, keys: &mut Vec<P::Key>) {
    keys.extend(ys.map(|y| (XAxis::<P>::ranked(corner.0, t - y), YAxis::<P>::ranked(corner.1, y))));
}

impl<P: Planar, V: Clone> Run<'_, P, V> {
    #[inline(never)]
    pub(super) fn tile_by_tile<const DEPTH: usize>(
        &self,
        errand: &Errand<'_, P, V>,
        (diagonals, strip_width): (Diagonals<'_, P>, usize),
        extend: &Extension<'_, P, V, DEPTH>,
    ) {
        let grid = errand.grid_for::<DEPTH>(&diagonals, strip_width);
        let mut room = errand.archive.room.take();
        self.pad(&mut room, diagonals.room_for::<DEPTH>(grid.strip_width));
        match errand.chore {
            Chore::Finish(feed) => {
                let finished = errand.archive.shelves.borrow().blocks.len() / grid.tiles_per_strip;
                let starts = (0..grid.width).step_by(grid.strip_width);
                for start in starts.skip(if feed.is_some() { 0 } else { finished }) {
                    if start == 0 {
                        room.fill(self.worker.first_value.clone());
                    }
                    let mut strip = diagonals.strip_at(start..start + grid.strip_width, &mut room);
                    strip.received = errand.border_for(&strip, grid, strip.ts.clone()).into_iter();
                    let mut record = Record::of(&strip, grid, errand);
                    if !record.fill_until(
                        (&diagonals, &self.worker),
                        (&mut strip, usize::MAX),
                        extend,
                        feed,
                    ) {
                        return;
                    }
                    record.border = strip.to_send;
                    record.shelve(errand);
                }
            }
            Chore::Redo { block, up_to, results } => {
                let diagonals = up_to.map_or(diagonals, |cell| {
                    Diagonals::up_to(self.worker.shape, cell, grid.border)
                });
                self.redo_tile((errand, grid), (&diagonals, &mut room), (block, results), extend);
            }
        }
        errand.archive.room.set(room);
    }

    fn redo_tile<const DEPTH: usize>(
        &self,
        (errand, grid): (&Errand<'_, P, V>, Grid),
        (diagonals, room): (&Diagonals<'_, P>, &mut [V]),
        (tile, results): (usize, &RefCell<Stretches<V>>),
        extend: &Extension<'_, P, V, DEPTH>,
    ) {
        let (start, first) =
            (tile / grid.tiles_per_strip * grid.strip_width, grid.first_front(tile));
        if start == 0 && first <= diagonals.first_front() {
            room.fill(self.worker.first_value.clone());
        }
        let mut strip = diagonals.strip_at(start..start + grid.strip_width, room);
        let (ts, results) =
            (first..strip.ts.end.min(first + grid.fronts_per_tile), &mut *results.borrow_mut());
        strip.resume_at(
            first,
            results.parts().map(|(place, values)| (grid.front_at(place), values)),
        );
        strip.received = errand.border_for(&strip, grid, ts.clone()).into_iter();
        for t in ts {
            if !diagonals.fill_strip(&self.worker, &mut strip, t + 1, extend) {
                return;
            }
            let known = strip.known();
            if !known.is_empty() {
                results.append_at(grid.place(t, known.start), strip.newest_at(known));
            }
        }
    }
}
