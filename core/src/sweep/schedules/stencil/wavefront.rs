//! A stencil by anti-diagonals, whose cells do not read each other. This is the one driver of
//! [strips](crate::sweep::tiling): for a plain call and a handle, on one thread or several.

use std::mem::{needs_drop, size_of, take};
use std::ops::Range;
use std::slice::from_ref;

use super::front::Extension;
use crate::shape::Shape;
use crate::shape::planar::{Hull, Planar};
use crate::sweep::budget::SMALL_TABLE;
use crate::sweep::buffer::Split;
use crate::sweep::calls::Worker;
use crate::sweep::cursor::{Disorder, chunk_length};
use crate::sweep::schedules::plan::WavefrontPlan;
use crate::sweep::sink::Sink;
use crate::sweep::stint::{Outcome, Sweep};
use crate::sweep::tiling::{Strip, Tiling, Wavefront};
use crate::switches::switches;

/// Anti-diagonals that are shorter on average take longer to start than their vectors save.
const SHORTEST_FRONT: usize = 16;

/// A strip's fronts take about this much, which leaves room in the nearest cache for the body's data.
const STRIP_BYTES: usize = 24 << 10;
/// A strip of a whole number of vectors leaves no scalar tail on each front.
pub(in crate::sweep) const CELLS_IN_VECTORS: usize = 128;

/// Long enough that changing strips costs nothing, and short enough that threads soon all have one.
const FRONTS_PER_TILE: usize = 512;

/// The width of a strip that fits the nearest cache.
pub(in crate::sweep) fn cached_width<V, const DEPTH: usize>() -> usize {
    (STRIP_BYTES / (size_of::<V>().max(1) * (DEPTH + 1)) / CELLS_IN_VECTORS).max(2)
        * CELLS_IN_VECTORS
}

/// The part of a shape that is swept.
pub(in crate::sweep) struct Area<'a, P: Planar> {
    shape: &'a P,
    hull: Hull<P>,
    pub(in crate::sweep) xs: Range<usize>,
    pub(in crate::sweep) width: usize,
}

/// All that a strip needs to go on, beside a thread.
pub(in crate::sweep) struct Stage<'a, P: Planar, V> {
    area: Area<'a, P>,
    tiling: Tiling<P>,
    split: Option<Split<V>>,
    /// How many cells back along `y` the calls reach.
    halo: usize,
    has_goal: bool,
}

/// Has each strip go on until it should stop, and returns whether no cell was poisoned.
type FillStrips<'a, P, V> =
    &'a mut dyn FnMut(&Stage<'_, P, V>, &mut [Strip<V>], &mut Sink<V>) -> bool;

impl<'a, P: Planar, V: Clone> Sweep<'a, P, V> {
    pub(in crate::sweep) fn area(&self) -> Area<'a, P> {
        let shape = self.worker.shape;
        let (hull, (x, y)) = (shape.hull(), shape.key_at(self.cursor.end - 1));
        let width = if self.cursor.has_goal { hull.1.rank_of(y) + 1 } else { hull.1.cells() };
        Area { shape, hull, xs: hull.0.rank_of(shape.key_at(0).0)..hull.0.rank_of(x) + 1, width }
    }

    /// A result that owns memory gains nothing from vectors.
    #[inline]
    pub(super) fn may_take_wavefront(&self) -> bool {
        self.worker.shape.cells() > SMALL_TABLE && !needs_drop::<V>()
            || self.forced_length().is_some()
    }

    #[inline]
    fn forced_length(&self) -> Option<usize> {
        (self.cursor.disorder == Disorder::InChunks).then(|| switches().chunk_length)?
    }

    /// Gives the cursor its strips, if a wavefront is allowed and pays. Threads bring their own width of a strip and length of a tile.
    #[inline(never)]
    pub(in crate::sweep) fn lay_out_strips<const DEPTH: usize>(
        &mut self,
        plan: &WavefrontPlan<V, DEPTH>,
        shared: Option<(usize, usize)>,
    ) -> bool {
        let (area, halo, forced) = (self.area(), plan.columns_back, self.forced_length());
        let (height, width, cached) = (area.xs.len(), area.width, cached_width::<V, DEPTH>());
        let has_places = area
            .xs
            .end
            .checked_add(width)
            .and_then(|fronts| fronts.checked_mul(width + 1))
            .is_some();
        let pays = area.mean_front() >= SHORTEST_FRONT || forced.is_some() || shared.is_some();
        if self.cursor.disorder == Disorder::Forbidden || !pays || !has_places || !area.is_convex()
        {
            return false;
        }
        let is_chunked = self.cursor.disorder == Disorder::InChunks;
        // A table that is kept whole must come in order of place.
        let is_cut = !P::RAGGED && (is_chunked || self.cursor.has_goal);
        let strip_width = match (forced, shared) {
            (Some(length), _) if is_cut => length + 1,
            (_, Some((strip_width, _))) => strip_width,
            // A halo is as long as the plane is high, so a strip must be worth one.
            _ if is_cut && height.min(width) > 2 * cached => cached,
            _ => width,
        }
        .max(halo);
        let fronts_per_tile = if is_chunked {
            // Tracing fills only a corner of each tile, in time that grows with the tile's length.
            let fronts =
                (height + strip_width.min(width)).saturating_mul(width.div_ceil(strip_width));
            (chunk_length(fronts, DEPTH) / 2).max(DEPTH)
        } else {
            shared.map_or(FRONTS_PER_TILE, |(_, fronts)| fronts)
        };
        let tiling = Tiling {
            width,
            strip_width,
            fronts_per_tile,
            ranks: ranks::<P>,
            list_keys: list_keys::<P>,
        };
        let strips = (0..width).step_by(strip_width).enumerate().map(|(number, start)| {
            let (ys, top) = (start..width.min(start + strip_width), area.xs.start);
            let ts = top + start.saturating_sub(halo)..area.xs.end + ys.end - 1;
            let (until, ring, received, to_send, filled, bottom) = Default::default();
            Strip { number, ys, ts, until, rows: top..top, ring, received, to_send, filled, bottom }
        });
        let mut wavefront =
            Wavefront { tiling, split: plan.split, round: 0, strips: strips.collect() };
        wavefront.next_round();
        if let Sink::One(place, _) = self.sink {
            let (t, y) = tiling.front_of(area.shape, &area.shape.key_at(*place));
            *place = tiling.place(t, y);
        }
        self.cursor.ring.single.base = area.shape.layer_start(area.xs.end - 1);
        self.cursor.wavefront = Some(Box::new(wavefront));
        true
    }

    #[inline(never)]
    pub(super) fn strip_by_strip<const DEPTH: usize>(
        &mut self,
        halo: usize,
        extend: &Extension<'_, P, V, DEPTH>,
    ) -> Outcome {
        let worker = self.worker;
        self.drive_strips(halo, 1, &mut |stage, strips, sink| {
            strips.iter_mut().all(|strip| stage.fill(worker, strip, sink, extend))
        })
    }

    /// One stint: up to `most` strips go on, within their round.
    pub(in crate::sweep) fn drive_strips(
        &mut self,
        halo: usize,
        most: usize,
        fill: FillStrips<'_, P, V>,
    ) -> Outcome {
        let (area, has_goal, quota) = (self.area(), self.cursor.has_goal, self.quota());
        let Some(wavefront) = &mut self.cursor.wavefront else { return Outcome::Declined };
        let is_due = |strip: &Strip<V>| !wavefront.due(strip).is_empty();
        let first = wavefront.strips.iter().position(is_due).unwrap_or(0);
        let count = wavefront.strips[first..]
            .iter()
            .take(most)
            .rposition(is_due)
            .map_or(1, |last| last + 1);
        let fronts =
            (quota / count / area.mean_front().clamp(1, wavefront.tiling.strip_width)).max(1);
        for at in first..first + count {
            let strip = &mut wavefront.strips[at];
            strip.ts.end = strip.ts.end.min(area.xs.end + area.width.min(strip.ys.end) - 1);
            let due = wavefront.due(&wavefront.strips[at]);
            wavefront.strips[at].until = due.end.min(due.start.saturating_add(fronts));
        }
        let stage =
            &Stage { area, tiling: wavefront.tiling, split: wavefront.split, halo, has_goal };
        let (strips, last_row) =
            (&mut wavefront.strips[first..first + count], &mut self.cursor.ring.single);
        let is_done = fill(stage, strips, self.sink);
        for strip in strips {
            self.cursor.next += take(&mut strip.filled);
            last_row.values.append(&mut strip.bottom);
        }
        last_row.known.end = last_row.values.len();
        if is_done && !wavefront.next_round() {
            self.cursor.next = self.cursor.end;
        }
        Outcome::done_if(is_done)
    }
}

impl<P: Planar> Area<'_, P> {
    #[inline]
    fn row(&self, x: usize) -> Range<usize> {
        self.shape.row_in(&self.hull, x)
    }

    fn mean_front(&self) -> usize {
        let (height, width) = (self.xs.len(), self.width);
        self.shape.cells().min(height.saturating_mul(width)) / height.saturating_add(width)
    }

    /// Whether no anti-diagonal could leave the shape and enter it again.
    fn is_convex(&self) -> bool {
        let follows = |x: usize| {
            let (before, row) = (self.row(x - 1), self.row(x));
            !row.is_empty() && row.start + 1 >= before.start && row.end + 1 >= before.end
        };
        !P::RAGGED || (self.xs.start + 1..self.xs.end).all(follows)
    }

    /// Moves `rows` on to those that cross front `t`, and returns the `y` of its cells.
    #[inline(always)]
    fn front(&self, t: usize, rows: &mut Range<usize>) -> Range<usize> {
        if P::RAGGED {
            while rows.end < self.xs.end && rows.end + self.row(rows.end).start <= t {
                rows.end += 1;
            }
            while rows.start < rows.end && rows.start + self.row(rows.start).end <= t {
                rows.start += 1;
            }
        } else {
            *rows = 0..t + 1;
        }
        t + 1 - rows.end.min(self.xs.end)..self.width.min(t + 1 - rows.start)
    }
}

impl<P: Planar, V: Clone> Stage<'_, P, V> {
    pub(in crate::sweep) fn column_of(&self, place: usize) -> usize {
        self.tiling.front_at(place).1
    }

    /// Fills the strip's fronts until it should stop. Returns false if a cell was poisoned.
    pub(in crate::sweep) fn fill<const DEPTH: usize>(
        &self,
        worker: &Worker<'_, P, V>,
        Strip { ys, ts, until, rows, ring, received, to_send, filled, bottom, .. }: &mut Strip<V>,
        sink: &mut Sink<V>,
        extend: &Extension<'_, P, V, DEPTH>,
    ) -> bool {
        let Stage { ref area, tiling, split, halo, has_goal } = *self;
        let (origin, wanted, gathered) =
            (ys.start.saturating_sub(halo), sink.wanted(), &mut Vec::new());
        let (first_y, mut turns) = (area.row(area.xs.start).start, ring.turns::<DEPTH>());
        for t in ts.start..*until {
            let (front, newest, earlier) =
                (area.front(t, rows), &mut *turns.newest, &turns.earlier);
            let end = front.end.min(ys.end);
            let (start, own) =
                (front.start.max(origin).min(end), front.start.max(ys.start).min(end));
            let window = if P::RAGGED { start..end } else { origin..ys.end };
            worker.open(newest, window, split.is_none().then_some(own.max(halo)));
            for y in origin..ys.start {
                let Some(cell) = received.pop() else { break };
                newest.put(y, from_ref(&cell), split);
            }
            (newest.base, newest.known) = (tiling.place(t, 0), start..own);
            // The placeholder is the first cell's result. In a triangle, other cells may come before that on its front.
            if (t, own) == (area.xs.start + first_y, first_y) && own < end {
                newest.put(own, from_ref(worker.placeholder()), split);
                newest.known.end += 1;
            }
            let cells = newest.known.end..end;
            extend(worker, &area.hull, (newest, earlier), (t, cells));
            if newest.known.end < end {
                return false;
            }
            // Tracing reads the halo too.
            let offered = if has_goal { start } else { own }
                .max(wanted.start.saturating_sub(newest.base))
                ..end.min(wanted.end.saturating_sub(newest.base));
            if !offered.is_empty() {
                sink.offer(newest.base + offered.start, newest.cells_at(offered, split, gathered));
            }
            if !has_goal && own < end && t - own == area.xs.end - 1 {
                bottom.extend_from_slice(newest.cells_at(own..own + 1, split, gathered));
            }
            if ys.end < area.width && t + halo >= ys.end {
                to_send.extend_from_slice(newest.cells_at(ys.end - halo..ys.end, split, gathered));
            }
            turns.turn();
            (ts.start, *filled) = (t + 1, *filled + (end - own));
        }
        true
    }
}

fn ranks<P: Planar>(shape: &P, key: &P::Key) -> (usize, usize) {
    let (xs, ys) = shape.hull();
    (xs.rank_of(key.0), ys.rank_of(key.1))
}

fn list_keys<P: Planar>(shape: &P, t: usize, ys: Range<usize>, keys: &mut Vec<P::Key>) {
    let hull = shape.hull();
    keys.extend(ys.map(|y| (hull.0.key_at(t - y), hull.1.key_at(y))));
}
