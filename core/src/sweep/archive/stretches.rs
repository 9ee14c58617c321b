//! Results at some places, which mostly follow one another.

use std::mem::{size_of, size_of_val};
use std::ops::Range;

/// A *place* is a cell's number, or for tiles its number along the anti-diagonals.
#[derive(Clone)]
pub(crate) struct Stretches<V> {
    /// In order, each with where its results begin.
    places: Vec<(Range<usize>, usize)>,
    pub(crate) values: Vec<V>,
}

impl<V> Default for Stretches<V> {
    fn default() -> Self {
        Stretches { places: Vec::new(), values: Vec::new() }
    }
}

impl<V: Clone> Stretches<V> {
    /// `start` must lie past every place so far.
    pub(crate) fn append_at(&mut self, start: usize, values: &[V]) {
        match self.places.last_mut() {
            Some((last, first))
                if last.end == start && *first + last.len() == self.values.len() =>
            {
                last.end += values.len()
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

    #[inline]
    pub(crate) fn value_at(&self, place: usize) -> Option<&V> {
        let next = self.places.partition_point(|(places, _)| places.end <= place);
        let (places, first) = self.places.get(next)?;
        Some(&self.values[first + place.checked_sub(places.start)?])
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

    pub(crate) fn bytes_used(&self) -> usize {
        size_of_val(&self.places[..]) + self.values.capacity() * size_of::<V>()
    }
}
