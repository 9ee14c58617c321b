//! Results at some places, which mostly follow one another.

use std::cell::Cell;
use std::mem::size_of_val;
use std::ops::Range;

pub(super) struct Sparse<V> {
    /// In order, each with where its results begin. The last lies apart, as it is mostly the only one.
    earlier: Vec<Span>,
    last: Span,
    pub(super) values: Vec<V>,
    /// Where the latest search ended, as most lookups come in order.
    latest: Cell<usize>,
}

type Span = (Range<usize>, usize);

impl<V> Default for Sparse<V> {
    #[inline]
    fn default() -> Self {
        Sparse { earlier: Vec::new(), last: (0..0, 0), values: Vec::new(), latest: Cell::new(0) }
    }
}

impl<V: Clone> Sparse<V> {
    /// With the results of the places from 0 on.
    #[inline]
    pub(super) fn holding(values: Vec<V>) -> Self {
        Sparse { last: (0..values.len(), 0), values, ..Sparse::default() }
    }

    /// `start` must lie past every place so far.
    #[inline]
    pub(super) fn append(&mut self, start: usize, values: &[V]) {
        if self.last.0.end != start {
            let last = std::mem::replace(&mut self.last, (start..start, self.values.len()));
            self.earlier.extend(Some(last).filter(|(places, _)| !places.is_empty()));
        }
        self.values.extend_from_slice(values);
        self.last.0.end += values.len();
    }

    pub(super) fn clear(&mut self) {
        self.earlier.clear();
        self.values.clear();
        self.last = (0..0, 0);
    }

    #[inline(always)]
    pub(super) fn at(&self, place: usize) -> Option<&V> {
        let (places, first) =
            if place >= self.last.0.start { &self.last } else { self.span_up_to(place)? };
        (place < places.end).then(|| &self.values[first + (place - places.start)])
    }

    /// The last of the earlier spans that begins at `place` or before.
    #[inline(always)]
    fn span_up_to(&self, place: usize) -> Option<&Span> {
        let has_begun = |at: usize| self.earlier.get(at).is_some_and(|(all, _)| all.start <= place);
        let latest = self.latest.get();
        let mut near = [latest, latest + 1, latest.saturating_sub(1)].into_iter();
        let at = near.find(|&at| has_begun(at) && !has_begun(at + 1)).or_else(|| {
            self.earlier.partition_point(|(places, _)| places.start <= place).checked_sub(1)
        })?;
        self.latest.set(at);
        Some(&self.earlier[at])
    }

    /// Each span's first place, and its results.
    pub(super) fn spans(&self) -> impl Iterator<Item = (usize, &[V])> {
        let all = self.earlier.iter().chain([&self.last]).filter(|(places, _)| !places.is_empty());
        all.map(|(places, first)| (places.start, &self.values[*first..][..places.len()]))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.earlier[..]) + size_of_val(&self.values[..])
    }
}

#[cfg(test)]
mod tests {
    use crate::sweep::sparse::Sparse;

    #[test]
    fn finds_each_place_in_any_order_and_none_in_a_gap() {
        let (mut sparse, spans) = (Sparse::default(), [2..5, 5..6, 8..9, 11..14, 20..22]);
        for places in spans.clone() {
            sparse.append(places.start, &places.map(|place| 10 * place).collect::<Vec<_>>());
        }
        for place in (0..25).chain((0..25).rev()).chain((0..25).map(|at| at * 7 % 25)) {
            let is_held = spans.iter().any(|places| places.contains(&place));
            assert_eq!(sparse.at(place).copied(), is_held.then_some(10 * place));
        }
        let starts: Vec<_> = sparse.spans().map(|(start, all)| (start, all.len())).collect();
        assert_eq!(starts, [(2, 4), (8, 1), (11, 3), (20, 2)]);
    }

    #[test]
    fn forgets_all_when_cleared() {
        let mut sparse = Sparse::holding(vec!['a', 'b']);
        sparse.append(5, &['c']);
        assert_eq!(sparse.at(1), Some(&'b'));
        sparse.clear();
        sparse.append(3, &['d']);
        assert_eq!([1, 3, 5].map(|place| sparse.at(place)), [None, Some(&'d'), None]);
    }
}
