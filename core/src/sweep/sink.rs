//! Where a schedule's finished cells go.
//!
//! They come in order of *place*, which is the cell's number, but on a wavefront is given by its [tiling](super::tiling).

use std::ops::Range;

use super::sparse::Sparse;

/// Not zero for a poisoned cell. AVX2 has no masked load of anything narrower.
pub(super) type Mark = u32;

pub(super) enum Sink<V> {
    Nothing,
    /// One place, and its result once that has come.
    One(usize, Option<V>),
    All(Sparse<V>),
}

impl<V: Clone> Sink<V> {
    #[inline(always)]
    pub(super) fn wanted(&self) -> Range<usize> {
        match *self {
            Sink::Nothing => 0..0,
            Sink::One(place, _) => place..place + 1,
            Sink::All(_) => 0..usize::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn wants_all(&self) -> bool {
        matches!(self, Sink::All(_))
    }

    /// For a schedule that leaves no layers in its cursor: if nothing is wanted, all is kept here instead.
    #[inline]
    pub(super) fn want_some(&mut self) {
        if let Sink::Nothing = self {
            *self = Sink::All(Sparse::default());
        }
    }

    /// Offers the results of the places from `start` on.
    #[inline]
    pub(super) fn offer(&mut self, start: usize, values: &[V]) {
        match self {
            Sink::Nothing => {}
            Sink::One(place, result) => {
                if let Some(value) = values.get(place.wrapping_sub(start)) {
                    *result = Some(value.clone());
                }
            }
            Sink::All(results) => results.append(start, values),
        }
    }

    /// [`Sink::offer`], but for the poisoned ones. There may be fewer `marks` than values.
    #[inline]
    pub(super) fn offer_unmarked(&mut self, start: usize, values: &[V], marks: &[Mark]) {
        let (wanted, mut first) = (self.wanted(), 0);
        if start < wanted.end && wanted.start < start + values.len() {
            for at in (0..marks.len().min(values.len())).filter(|&at| marks[at] != 0) {
                self.offer(start + first, &values[first..at]);
                first = at + 1;
            }
            self.offer(start + first, &values[first..]);
        }
    }

    /// Offers all the cells of a sweep at once, whose memory it may take over.
    #[inline]
    pub(super) fn offer_all(&mut self, values: Vec<V>, marks: &[Mark]) {
        match self {
            Sink::All(results) if marks.is_empty() => *results = Sparse::holding(values),
            _ => self.offer_unmarked(0, &values, marks),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::sweep::sink::Sink;

    fn kept(sink: &Sink<char>) -> Vec<(usize, String)> {
        let Sink::All(results) = sink else { panic!("it keeps all") };
        results.spans().map(|(start, values)| (start, values.iter().collect())).collect()
    }

    #[test]
    fn takes_its_one_place_unless_that_is_poisoned() {
        for (marks, expected) in [(&[][..], Some('b')), (&[1], Some('b')), (&[0, 1], None)] {
            let mut sink = Sink::One(5, None);
            sink.offer(0, &['x', 'y']);
            sink.offer_unmarked(4, &['a', 'b', 'c'], marks);
            sink.offer(7, &['z']);
            assert!(matches!(sink, Sink::One(5, result) if result == expected));
        }
    }

    #[test]
    fn keeps_all_but_the_poisoned() {
        let mut sink = Sink::Nothing;
        sink.want_some();
        sink.offer_all("abcde".chars().collect(), &[0, 1, 0, 1]);
        assert_eq!(kept(&sink), [(0, "a".into()), (2, "c".into()), (4, "e".into())]);
    }
}
