//! Results at some places, which mostly follow one another.

use std::mem::{size_of, size_of_val};
use std::ops::Range;

use super::finger::Finger;
use super::tiling::Grid;

/// A *place* is a cell's number, or for tiles its number along the anti-diagonals.
#[derive(Clone)]
pub(crate) struct Stretches<V> {
    /// In order, each with where its results begin.
    places: Vec<(Range<usize>, usize)>,
    pub(crate) values: Vec<V>,
    latest: Finger,
}

impl<V> Default for Stretches<V> {
    fn default() -> Self {
        Stretches { places: Vec::new(), values: Vec::new(), latest: Finger::default() }
    }
}

impl<V: Clone> Stretches<V> {
    /// `start` must lie past every place so far.
    pub(crate) fn append_at(&mut self, start: usize, values: &[V]) {
        match self.places.last_mut() {
            Some((last, first))
                if last.end == start && *first + last.len() == self.values.len() =>
            {
                last.end += values.len();
            }
            _ => self.places.push((start..start + values.len(), self.values.len())),
        }
        self.values.extend_from_slice(values);
    }

    /// Takes the contents of `other`, in its own memory.
    pub(crate) fn restart_from(&mut self, other: &Self) {
        self.places.clone_from(&other.places);
        self.values.clone_from(&other.values);
    }

    #[inline(always)]
    pub(crate) fn value_at(&self, place: usize) -> Option<&V> {
        let at = self.latest.last_up_to(place, &self.places, |(places, _)| places.start)?;
        let (places, first) = &self.places[at];
        (place < places.end).then(|| &self.values[first + (place - places.start)])
    }

    /// Each stretch's first place, and its results.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (usize, &[V])> {
        self.places
            .iter()
            .map(|(places, first)| (places.start, &self.values[*first..][..places.len()]))
    }

    /// Renumbers cells in layers of `old` cells for layers of `new`, less those that do not fit.
    pub(crate) fn change_layers(&mut self, old: usize, new: usize) {
        let in_layers = |(cells, first): (Range<usize>, usize)| {
            (cells.start / old..cells.end.div_ceil(old)).filter_map(move |layer| {
                let start = cells.start.saturating_sub(layer * old);
                let end = (cells.end - layer * old).min(old).min(new);
                let values = first + layer * old + start - cells.start;
                (start < end).then_some((layer * new + start..layer * new + end, values))
            })
        };
        self.places = self.places.drain(..).flat_map(in_layers).collect();
    }

    /// Renumbers a tile's results from `(front, y)` to `(row, y)`, and puts them in that order.
    /// `None` if a row has a gap.
    pub(super) fn by_rows(&self, grid: &Grid) -> Option<Self> {
        let fronts = || self.parts().map(|(place, values)| (grid.front_at(place), values));
        let top = fronts().map(|((t, y), values)| t + 1 - (y + values.len())).min()?;
        let bottom = fronts().map(|((t, y), _)| t - y).max()?;
        let mut rows = vec![0..0; bottom + 1 - top];
        for ((t, first), values) in fronts() {
            for y in first..first + values.len() {
                let row = &mut rows[t - y - top];
                *row = if row.end == 0 { y } else { row.start }..y + 1;
            }
        }
        let (mut places, mut count) = (Vec::new(), 0);
        for (x, ys) in (top..).zip(&rows) {
            places.push((grid.place(x, ys.start)..grid.place(x, ys.end), count));
            count += ys.len();
        }
        let mut by_rows = Some(&self.values).filter(|values| values.len() == count)?.clone();
        for ((t, first), values) in fronts() {
            for (y, value) in (first..).zip(values) {
                let row = t - y - top;
                by_rows[places[row].1 + y - rows[row].start].clone_from(value);
            }
        }
        Some(Stretches { places, values: by_rows, latest: Finger::default() })
    }

    pub(crate) fn bytes_used(&self) -> usize {
        size_of_val(&self.places[..]) + self.values.capacity() * size_of::<V>()
    }
}
