//! How a wavefront cuts a plane, as plain data.
//!
//! With `x` and `y` the ranks of the two keys, front `t` holds the cells where `x + y = t`. The plane is cut into
//! strips along `y`, and a *tile* is so many fronts of one strip.

use std::mem::size_of_val;
use std::ops::Range;

use super::buffer::{Ring, Split};
use super::sink::Sink;
use super::sparse::Sparse;
use crate::shape::Shape;

pub(super) struct Tiling<S: Shape> {
    pub(super) width: usize,
    pub(super) strip_width: usize,
    /// A tile begins at each multiple of this.
    pub(super) fronts_per_tile: usize,
    /// The ranks of a key in the ranges.
    pub(super) ranks: fn(&S, &S::Key) -> (usize, usize),
    /// Appends the keys of some cells of a front.
    pub(super) list_keys: fn(&S, usize, Range<usize>, &mut Vec<S::Key>),
}

// A derive would ask that keys be `Clone`.
#[allow(clippy::expl_impl_clone_on_copy)]
impl<S: Shape> Clone for Tiling<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shape> Copy for Tiling<S> {}

impl<S: Shape> Tiling<S> {
    /// There is a gap after each front, so that no span of places lies in two.
    #[inline]
    pub(super) fn place(&self, t: usize, y: usize) -> usize {
        t * (self.width + 1) + y
    }

    /// The inverse of [`Tiling::place`].
    pub(super) fn front_at(&self, place: usize) -> (usize, usize) {
        (place / (self.width + 1), place % (self.width + 1))
    }

    /// The front of a key in the ranges, and its `y`.
    #[inline]
    pub(super) fn front_of(&self, shape: &S, key: &S::Key) -> (usize, usize) {
        let (x, y) = (self.ranks)(shape, key);
        (x + y, y)
    }

    /// Renumbers a tile's results from places to cells.
    pub(super) fn by_cell<V: Clone>(&self, shape: &S, tile: &Sparse<V>) -> Sparse<V> {
        let fronts = || tile.spans().map(|(place, values)| (self.front_at(place), values));
        let top = fronts().map(|((t, y), values)| t + 1 - (y + values.len())).min().unwrap_or(0);
        let bottom = fronts().map(|((t, y), _)| t - y).max().unwrap_or(0);
        // For each row: its first `y`, how many cells it has, and where the next of them goes.
        let mut rows = vec![(0, 0, 0); bottom + 1 - top];
        for ((t, first), values) in fronts() {
            for y in first..first + values.len() {
                let (start, len, _) = &mut rows[t - y - top];
                (*start, *len) = (y - *len, *len + 1);
            }
        }
        let (mut by_cell, mut keys) = (Sparse::default(), Vec::new());
        by_cell.values.reserve_exact(tile.values.len());
        for (x, (y, len, next)) in (top..).zip(&mut rows).filter(|(_, row)| row.1 > 0) {
            (self.list_keys)(shape, x + *y, *y..*y + 1, &mut keys);
            let cell = keys.pop().and_then(|key| shape.locate(&key)).expect("a cell of the shape");
            *next = by_cell.values.len();
            by_cell.append(cell, &tile.values[*next..][..*len]);
        }
        for ((t, first), values) in fronts() {
            for (y, value) in (first..).zip(values) {
                let next = &mut rows[t - y - top].2;
                by_cell.values[*next].clone_from(value);
                *next += 1;
            }
        }
        by_cell
    }
}

/// A strip reads only itself and its halo, the last few cells of the strip before. So it can run on its own.
pub(super) struct Strip<V> {
    pub(super) number: usize,
    pub(super) ys: Range<usize>,
    /// The fronts that are yet to be filled, and the one before which it stops for now.
    pub(super) ts: Range<usize>,
    pub(super) until: usize,
    /// The rows that cross the latest front.
    pub(super) rows: Range<usize>,
    pub(super) ring: Ring<V>,
    /// The halo of each front that is left of this round, the last first; and the next strip's from each one before.
    pub(super) received: Vec<V>,
    pub(super) to_send: Vec<V>,
    /// What it has filled since it was last asked: how many cells, and those of the last row.
    pub(super) filled: usize,
    pub(super) bottom: Vec<V>,
}

/// In a *round*, each strip fills one tile: the one before the tile that the strip on its left fills, whose halo it has.
/// So the tiles of a round need nothing of each other.
pub(super) struct Wavefront<S: Shape, V> {
    pub(super) tiling: Tiling<S>,
    pub(super) split: Option<Split<V>>,
    pub(super) round: usize,
    pub(super) strips: Vec<Strip<V>>,
}

impl<S: Shape, V: Clone> Wavefront<S, V> {
    /// The fronts that `strip` has left to fill in this round.
    pub(super) fn due(&self, strip: &Strip<V>) -> Range<usize> {
        let tiles = (self.round + 1).saturating_sub(strip.number);
        strip.ts.start..strip.ts.end.min(tiles.saturating_mul(self.tiling.fronts_per_tile))
    }

    /// Hands the halos on, and begins the next round in which a strip has work. Returns false if none has any left.
    pub(super) fn next_round(&mut self) -> bool {
        while self.strips.iter().all(|strip| self.due(strip).is_empty()) {
            if self.strips.iter().all(|strip| strip.ts.is_empty()) {
                return false;
            }
            let mut sent = Vec::new();
            for strip in &mut self.strips {
                sent.reverse();
                strip.received = std::mem::replace(&mut sent, std::mem::take(&mut strip.to_send));
                if strip.ts.is_empty() {
                    strip.ring = Ring::default();
                }
            }
            self.round += 1;
        }
        true
    }

    /// All that is needed to fill what `strip` has left of this round.
    pub(super) fn checkpoint(&self, strip: &Strip<V>) -> Self {
        let Strip { number, ref ys, ref rows, ref ring, ref received, .. } = *strip;
        let (ys, rows, ring, received) =
            (ys.clone(), rows.clone(), ring.checkpoint(), received.clone());
        let (ts, (until, to_send, filled, bottom)) = (self.due(strip), Default::default());
        let strip = Strip { number, ys, ts, until, rows, ring, received, to_send, filled, bottom };
        Wavefront { strips: vec![strip], ..*self }
    }

    /// Offers the fronts that its first strip holds.
    pub(super) fn offer_held(&self, sink: &mut Sink<V>) {
        for front in self.strips[0].ring.buffers().filter(|front| !front.known.is_empty()) {
            let (ys, gathered) = (front.known.clone(), &mut Vec::new());
            sink.offer(front.base + ys.start, front.cells_at(ys, self.split, gathered));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let of_strip = |Strip { ring, received, to_send, .. }: &Strip<V>| {
            ring.bytes() + size_of_val(&received[..]) + size_of_val(&to_send[..])
        };
        self.strips.iter().map(of_strip).sum()
    }
}

#[cfg(test)]
mod tests {
    use crate::shape::Up;
    use crate::shape::line::Line;
    use crate::sweep::buffer::Ring;
    use crate::sweep::tiling::{Strip, Tiling, Wavefront};

    /// Eleven rows of three strips, each four wide.
    fn wavefront() -> Wavefront<Line<u8, Up>, usize> {
        let strip = |number| {
            let (ys, ts) = (4 * number..4 * number + 4, 4 * number..4 * number + 14);
            let (until, rows, received, to_send, filled, bottom) = Default::default();
            Strip {
                number,
                ys,
                ts,
                until,
                rows,
                ring: Ring::default(),
                received,
                to_send,
                filled,
                bottom,
            }
        };
        let tiling = Tiling {
            width: 12,
            strip_width: 4,
            fronts_per_tile: 5,
            ranks: |_, _| (0, 0),
            list_keys: |_, _, _, _| (),
        };
        Wavefront { tiling, split: None, round: 0, strips: (0..3).map(strip).collect() }
    }

    #[test]
    fn fills_each_front_once_and_after_the_strip_on_its_left() {
        let (mut all, mut filled) = (wavefront(), [const { Vec::new() }; 3]);
        while all.next_round() {
            let due: Vec<_> = all.strips.iter().map(|strip| all.due(strip)).collect();
            for (number, ts) in due.into_iter().enumerate().rev().filter(|(_, ts)| !ts.is_empty()) {
                if let Some(left) = all.strips[..number].last() {
                    assert!(left.ts.start >= ts.end.min(left.ts.end));
                }
                all.strips[number].ts.start = ts.end;
                filled[number].extend(ts);
            }
        }
        assert_eq!(filled, [0..14, 4..18, 8..22].map(Vec::from_iter));
    }

    #[test]
    fn no_two_fronts_touch() {
        let tiling = wavefront().tiling;
        assert!(tiling.place(3, 11) + 1 < tiling.place(4, 0));
        assert_eq!(tiling.front_at(tiling.place(3, 11)), (3, 11));
    }
}
