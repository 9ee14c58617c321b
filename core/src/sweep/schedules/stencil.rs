//! Two keys, and calls at constant offsets: sweeps the plane front by front, and holds `DEPTH` more.

use std::cell::Cell;
use std::mem::{needs_drop, size_of, take};
use std::slice::from_ref;

use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::fronts::block::Block;
use crate::sweep::fronts::buffers::{Extension, Fronts, by_vectors, in_order};
use crate::sweep::fronts::fill::Front;
use crate::sweep::fronts::fill::Work;
use crate::sweep::fronts::strips::Diagonals;
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::retention::{Retainer, Retention};
use crate::sweep::run::{Run, Sweep, Worker};

/// Anti-diagonals that are shorter on average take longer to start than their vectors save.
const SHORTEST_DIAGONAL: usize = 16;

/// A strip's fronts take about this much, which leaves room in the nearest cache for the body's data.
const STRIP_BYTES: usize = 24 << 10;
/// A strip of a whole number of vectors leaves no scalar tail on each front.
pub(crate) const CELLS_IN_VECTORS: usize = 128;

/// The width of a strip that fits the nearest cache.
pub(crate) fn cached_width<V, const DEPTH: usize>() -> usize {
    (STRIP_BYTES / (size_of::<V>().max(1) * (DEPTH + 1)) / CELLS_IN_VECTORS).max(2)
        * CELLS_IN_VECTORS
}

impl<P: Planar, V: Clone, F, D> Sweep<'_, P, V, F, D> {
    /// No call stays in its row.
    pub fn rows<const DEPTH: usize>(&self, fill: impl Fn(Front<'_, P, V, DEPTH>)) {
        self.run.row_by_row(&by_vectors::<P, V, DEPTH, false>(&fill), &|_| false);
    }

    /// Calls may stay in their row.
    pub fn rows_in_order<const DEPTH: usize>(&self, fill: impl Fn(Front<'_, P, V, DEPTH>)) {
        self.run.row_by_row(&in_order(&fill), &|_| false);
    }

    /// No call goes forward along either key, and they reach `border` cells back along `y`.
    #[inline]
    pub fn diagonals<const DEPTH: usize>(
        &self,
        border: usize,
        fill: impl Fn(Front<'_, P, V, DEPTH>),
    ) {
        if let Some(diagonals) = self.run.worthwhile_diagonals(border) {
            return self.run.strip_by_strip(diagonals, &by_vectors::<P, V, DEPTH, true>(&fill));
        }
        if !P::RAGGED {
            let as_block = |retainer: &Retainer<'_, V>| self.run.as_block(retainer, &fill);
            if let Retention::Kept(_) = self.run.retention {
                self.run.row_by_row(&in_order(&fill), &|retainer| {
                    self.run.worker.leaps::<DEPTH>(retainer, &as_block)
                });
            } else {
                as_block(&self.run.retainer(DEPTH));
            }
            return;
        }
        self.rows_in_order(fill);
    }
}

impl<P: Planar, V: Clone> Run<'_, P, V> {
    /// Returns whether no cell was lost.
    #[inline(never)]
    fn as_block<const DEPTH: usize>(
        &self,
        retainer: &Retainer<'_, V>,
        fill: &impl Fn(Front<'_, P, V, DEPTH>),
    ) -> bool {
        let (shape, recovery) = (self.worker.shape, &self.worker.recovery);
        let (hull, last) = (shape.hull(), shape.key_at(retainer.wanted.end - 1));
        let (height, width) = (hull.0.rank_of(last.0) + 1, hull.1.rank_of(last.1) + 1);
        let (first_row, is_filled) = (retainer.first_layer, Cell::new(false));
        let room = &mut self.padded(width.saturating_mul(DEPTH + 1));
        for (x, row) in (0..first_row).rev().zip(room[width..].chunks_mut(width)) {
            retainer.earlier_in(shape, x).for_each(|(_, values)| row.clone_from_slice(values));
        }
        let finish = &|x, row: &[V]| {
            is_filled.set(true);
            retainer.offer(shape.layer_start(x), row);
        };
        with_baseline(
            &hull,
            fill,
            room,
            (),
            #[inline(always)]
            move |hull, fill, room, ()| {
                let block = &mut Block { hull, recovery, room, first_row, height, width, finish };
                fill(Front(Work::Block(block)));
            },
        );
        if let Retention::Kept(keeper) = self.retention {
            keeper.errand().vacate(width * (DEPTH + 1));
        }
        is_filled.get()
    }

    /// The anti-diagonals that this sweep should cover, if it can take them.
    #[inline]
    pub(crate) fn wanted_diagonals(&self, border: usize) -> Option<Diagonals<'_, P>> {
        match *self.retention {
            Retention::Answer(root) => {
                Diagonals::up_to(self.worker.shape, root, border).if_convex()
            }
            Retention::Kept(keeper) => keeper.errand().diagonals_of(self.worker.shape, border),
            Retention::LastLayers => None,
        }
    }

    #[inline]
    fn worthwhile_diagonals(&self, border: usize) -> Option<Diagonals<'_, P>> {
        if matches!(self.retention, Retention::Kept(keeper) if keeper.errand().is_tiled_anyway()) {
            return self.wanted_diagonals(border);
        }
        // A result that owns memory gains nothing from vectors.
        if self.worker.is_small() || needs_drop::<V>() {
            return None;
        }
        let diagonals = self.wanted_diagonals(border)?;
        let (height, width) = (diagonals.xs.len(), diagonals.width);
        let cells = self.worker.shape.cells().min(height.saturating_mul(width));
        (cells / height.saturating_add(width) >= SHORTEST_DIAGONAL).then_some(diagonals)
    }

    #[inline(never)]
    fn strip_by_strip<const DEPTH: usize>(
        &self,
        diagonals: Diagonals<'_, P>,
        extend: &Extension<'_, P, V, DEPTH>,
    ) {
        // Borders are as long as the plane is high, so a strip must be worth one.
        let (width, cached) = (diagonals.width, cached_width::<V, DEPTH>());
        let is_cut = !P::RAGGED && diagonals.xs.len().min(width) > 2 * cached;
        let strip_width = if is_cut { cached } else { width };
        if let Retention::Kept(keeper) = self.retention {
            return self.tile_by_tile(keeper.errand(), (diagonals, strip_width), extend);
        }
        let (mut room, mut border) =
            (self.padded(diagonals.room_for::<DEPTH>(strip_width)), Vec::new());
        for start in (0..width).step_by(strip_width) {
            let mut strip = diagonals.strip_at(start..start + strip_width, &mut room);
            strip.received = take(&mut border).into_iter();
            if !diagonals.fill_strip(&self.worker, &mut strip, usize::MAX, extend) {
                return;
            }
            if strip.ys.end == width {
                let retainer = self.retainer(0);
                retainer.offer(retainer.wanted.start, strip.corner());
            }
            border = strip.to_send;
        }
    }

    #[inline(never)]
    fn row_by_row<const DEPTH: usize>(
        &self,
        extend: &Extension<'_, P, V, DEPTH>,
        shortcut: &dyn Fn(&Retainer<'_, V>) -> bool,
    ) {
        let hull = self.worker.shape.hull();
        let width = hull.1.cells();
        // Rows that are far apart cannot read each other.
        if P::RAGGED && width / 2 > self.worker.shape.cells() {
            return;
        }
        let mut room = Vec::new();
        self.trade_room(&mut room);
        self.pad(&mut room, width.saturating_mul(DEPTH + 1));
        self.in_legs(DEPTH, &mut |retainer| {
            shortcut(retainer)
                || self.worker.fill_rows(
                    &mut Fronts::within(&mut room, 0..width, 0),
                    &hull,
                    retainer,
                    extend,
                )
        });
        self.trade_room(&mut room);
    }

    /// Swaps `room` with the one that an archive keeps between its runs.
    fn trade_room(&self, room: &mut Vec<V>) {
        if let Retention::Kept(keeper) = self.retention {
            *room = keeper.errand().archive.room.replace(take(room));
        }
    }
}

impl<P: Planar, V: Clone> Worker<'_, P, V> {
    /// Has `as_block` fill a leg of short rows, if only the last are wanted, none before is lost,
    /// and no watcher needs a break. Returns whether it did.
    fn leaps<const DEPTH: usize>(
        &self,
        retainer: &Retainer<'_, V>,
        as_block: &dyn Fn(&Retainer<'_, V>) -> bool,
    ) -> bool {
        let Retainer { first_layer, earlier, ref wanted, .. } = *retainer;
        let (width, cells) =
            (self.shape.layer_len(0), self.shape.layer_start(first_layer)..wanted.end);
        let known: usize = earlier.iter().map(|(_, values)| values.len()).sum();
        let mut is_filled = false;
        if width <= CELLS_IN_VECTORS
            && wanted.len() <= DEPTH * width
            && known == first_layer.min(DEPTH) * width
            && self.pace.first_of(&cells) == cells
        {
            self.recovery.until_lost(|| is_filled = as_block(retainer));
        }
        self.pace.spend(if is_filled { cells.len() } else { 0 });
        is_filled
    }

    /// Each row is known on one stretch: cells that are lost before it are skipped, and the first
    /// one after it ends the row. Returns whether the sweep may go on.
    #[inline]
    fn fill_rows<const DEPTH: usize>(
        &self,
        fronts: &mut Fronts<'_, V, DEPTH>,
        hull: &Hull<P>,
        retainer: &Retainer<'_, V>,
        extend: &Extension<'_, P, V, DEPTH>,
    ) -> bool {
        let (Worker { shape, recovery, .. }, mut has_lost_start) = (self, false);
        for x in retainer.first_layer.saturating_sub(DEPTH)..hull.0.cells() {
            let (row, first_cell) = (shape.row_in(hull, x), shape.layer_start(x));
            if first_cell >= retainer.wanted.end {
                break;
            }
            fronts.turn();
            if x < retainer.first_layer {
                let (at, values) = retainer.earlier_in(*shape, x).next().unwrap_or_default();
                fronts.restore(row.start + at, values);
                has_lost_start = at > 0;
                continue;
            }
            let end = row.start + row.len().min(retainer.wanted.end - first_cell);
            let likely =
                if has_lost_start { fronts.known_before().start.saturating_sub(1) } else { 0 };
            let start = row.start.max(likely).min(end);
            // Cell 0 is the sweep's first value.
            let is_first = first_cell == 0 && start < end;
            fronts.restore(start, &from_ref(self.first_value)[..is_first.into()]);
            loop {
                let ys = self.pace.first_of(&(fronts.newest.known.end..end));
                recovery.until_lost(|| extend(fronts, self, hull, (x, ys.clone())));
                let known = &mut fronts.newest.known;
                self.pace.spend(known.end - ys.start);
                if known.end == end {
                    break;
                } else if known.end == ys.end {
                    continue;
                }
                if !recovery.may_go_on() || known.start + 1 == end && known.start == known.end {
                    return false;
                }
                if known.start < known.end {
                    break;
                }
                (*known, has_lost_start) = (known.end + 1..known.end + 1, true);
            }
            let known = fronts.newest.known.clone();
            retainer.offer(first_cell + known.start - row.start, &fronts.newest.values[known]);
        }
        true
    }
}
