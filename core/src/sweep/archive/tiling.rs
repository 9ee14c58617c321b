//! Blocks for anti-diagonals. A *tile* is so many fronts of one strip.

use std::cell::Cell;
use std::mem::size_of_val;
use std::ops::Range;

thread_local! {
    static FORCED_LENGTH: Cell<Option<usize>> = const { Cell::new(None) };
}

/// For tests: has this thread's handles cut even the smallest tables into blocks of about `length`
/// layers or fronts. It must not change while such a handle is in use.
pub fn force_blocks(length: Option<usize>) {
    FORCED_LENGTH.set(length);
}

#[inline]
pub(crate) fn forced_length() -> Option<usize> {
    FORCED_LENGTH.get()
}

/// The measures of a plane's tiles, in ranks along its hull.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) width: usize,
    pub(crate) strip_width: usize,
    /// The row of the first cell.
    pub(crate) top: usize,
    pub(crate) border: usize,
    pub(crate) fronts_per_tile: usize,
    pub(crate) tiles_per_strip: usize,
}

impl Grid {
    pub(crate) fn first_front(&self, tile: usize) -> usize {
        let (strip, along) = (tile / self.tiles_per_strip, tile % self.tiles_per_strip);
        self.strip_start(strip) + along * self.fronts_per_tile
    }

    #[inline]
    fn strip_start(&self, strip: usize) -> usize {
        self.top + (strip * self.strip_width).saturating_sub(self.border)
    }

    /// There is a gap after each front, so that no stretch of places lies in two.
    #[inline]
    pub(crate) fn place(&self, t: usize, y: usize) -> usize {
        t * (self.width + 1) + y
    }

    /// The inverse of [`Grid::place`].
    pub(crate) fn front_at(&self, place: usize) -> (usize, usize) {
        (place / (self.width + 1), place % (self.width + 1))
    }
}

pub(crate) struct Tiling<K, V> {
    pub(crate) grid: Grid,
    /// The key with the ranks `(0, 0)`, which the two functions take first.
    pub(crate) corner: K,
    pub(crate) ranks: fn(&K, &K) -> (usize, usize),
    /// Appends the keys of some cells of a front.
    pub(crate) list_keys: fn(&K, usize, Range<usize>, &mut Vec<K>),
    /// What each finished strip sent to the next.
    pub(crate) borders: Vec<Vec<V>>,
}

impl<K, V> Tiling<K, V> {
    /// The tile of a key in the ranges, and its ranks.
    #[inline]
    pub(super) fn tile_of(&self, key: &K) -> (usize, (usize, usize)) {
        let (grid, (x, y)) = (&self.grid, (self.ranks)(&self.corner, key));
        let strip = y / grid.strip_width;
        let along = (x + y - grid.strip_start(strip)) / grid.fronts_per_tile;
        (strip * grid.tiles_per_strip + along, (x, y))
    }

    pub(super) fn border_bytes(&self) -> usize {
        self.borders.iter().map(|border| size_of_val(&border[..])).sum()
    }
}
