//! The finished cells that a schedule holds: a buffer for each layer or front, which take turns in a ring.

use std::array::from_fn;
use std::mem::size_of_val;
use std::ops::Range;

use super::sink::{Mark, Sink};

/// Cells have *positions* in their layer or front.
#[derive(Clone)]
pub(super) struct Buffer<V> {
    pub(super) values: Vec<V>,
    /// The position of the first value, and the place of position 0. Both may wrap.
    pub(super) origin: usize,
    pub(super) base: usize,
    /// The positions that are finished. Other values are padding.
    pub(super) known: Range<usize>,
    /// For the first values. It is empty unless one of them is poisoned.
    pub(super) marks: Vec<Mark>,
}

/// How to reach the cells of a buffer that holds an array for each of their fields.
pub struct Split<V> {
    /// Appends the cells with some indices.
    pub(super) gather: fn(&[V], Range<usize>, &mut Vec<V>),
    /// Puts cells at the indices from one on.
    pub(super) scatter: fn(&mut [V], usize, &[V]),
}

impl<V> Clone for Split<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Split<V> {}

impl<V> Default for Buffer<V> {
    #[inline]
    fn default() -> Self {
        Buffer { values: Vec::new(), origin: 0, base: 0, known: 0..0, marks: Vec::new() }
    }
}

impl<V: Clone> Buffer<V> {
    #[inline(always)]
    pub(super) fn indices(&self, positions: Range<usize>) -> Range<usize> {
        positions.start.wrapping_sub(self.origin)..positions.end.wrapping_sub(self.origin)
    }

    /// The cells at some positions. If they are `split`, they are put together in `gathered`.
    #[inline]
    pub(super) fn cells_at<'a>(
        &'a self,
        positions: Range<usize>,
        split: Option<Split<V>>,
        gathered: &'a mut Vec<V>,
    ) -> &'a [V] {
        let Some(split) = split else { return &self.values[self.indices(positions)] };
        gathered.clear();
        (split.gather)(&self.values, self.indices(positions), gathered);
        gathered
    }

    #[inline]
    pub(super) fn put(&mut self, position: usize, cells: &[V], split: Option<Split<V>>) {
        let indices = self.indices(position..position + cells.len());
        match split {
            Some(split) => (split.scatter)(&mut self.values, indices.start, cells),
            None => self.values[indices].clone_from_slice(cells),
        }
    }

    /// Offers the cells at some positions, but for those that are poisoned. It must not be split.
    #[inline]
    pub(super) fn offer(&self, positions: Range<usize>, sink: &mut Sink<V>) {
        let (start, indices) = (self.base.wrapping_add(positions.start), self.indices(positions));
        if !indices.is_empty() {
            let marks = self.marks.get(indices.start..).unwrap_or_default();
            sink.offer_unmarked(start, &self.values[indices], marks);
        }
    }

    #[inline(always)]
    fn result_at(&self, place: usize) -> Option<&V> {
        let position = Some(place.wrapping_sub(self.base)).filter(|at| self.known.contains(at))?;
        let index = position.wrapping_sub(self.origin);
        self.values.get(index).filter(|_| self.marks.get(index).is_none_or(|&mark| mark == 0))
    }
}

/// A schedule uses its single buffer, or several that take turns.
pub(super) struct Ring<V> {
    pub(super) single: Buffer<V>,
    turns: Vec<Buffer<V>>,
    newest: usize,
}

/// The buffer that is being filled, and the `BACK` before it, the nearest first.
pub(super) struct Turns<'a, V, const BACK: usize> {
    pub(super) newest: &'a mut Buffer<V>,
    pub(super) earlier: [&'a mut Buffer<V>; BACK],
    at: &'a mut usize,
}

impl<V> Default for Ring<V> {
    #[inline]
    fn default() -> Self {
        Ring { single: Buffer::default(), turns: Vec::new(), newest: 0 }
    }
}

impl<V: Clone> Ring<V> {
    #[inline]
    pub(super) fn takes_turns(&self) -> bool {
        !self.turns.is_empty()
    }

    #[inline(always)]
    pub(super) fn turns<const BACK: usize>(&mut self) -> Turns<'_, V, BACK> {
        if self.turns.is_empty() {
            self.turns = (0..=BACK).map(|_| Buffer::default()).collect();
        }
        let (newer, older) = self.turns.split_at_mut(self.newest + 1);
        let mut all = newer.iter_mut().rev().chain(older.iter_mut().rev());
        let mut next = |_| all.next().expect("as many as in the first stint");
        Turns { newest: next(0), earlier: from_fn(next), at: &mut self.newest }
    }

    /// The oldest first.
    pub(super) fn buffers(&self) -> impl Iterator<Item = &Buffer<V>> {
        let (newer, older) = self.turns.split_at(self.turns.len().min(self.newest + 1));
        older.iter().chain(newer).chain([&self.single])
    }

    #[inline(always)]
    pub(super) fn result_at(&self, place: usize) -> Option<&V> {
        (self.single.result_at(place))
            .or_else(|| self.turns.iter().find_map(|buffer| buffer.result_at(place)))
    }

    /// A copy of what is known, without the spare buffer.
    pub(super) fn checkpoint(&self) -> Self {
        let copy = |buffer: &Buffer<V>| {
            if buffer.known.is_empty() {
                Buffer { base: buffer.base, known: buffer.known.clone(), ..Buffer::default() }
            } else {
                buffer.clone()
            }
        };
        Ring {
            single: copy(&self.single),
            turns: self.turns.iter().map(copy).collect(),
            newest: self.newest,
        }
    }

    /// Cuts layers of `wide` cells to their `narrow` first, where each has a buffer of its own.
    pub(super) fn narrow(&mut self, wide: usize, narrow: usize) {
        for Buffer { base, known, .. } in &mut self.turns {
            (*base, *known) =
                (*base / wide * narrow, known.start.min(narrow)..known.end.min(narrow));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.buffers().map(|one| size_of_val(&one.values[..]) + size_of_val(&one.marks[..])).sum()
    }
}

impl<V, const BACK: usize> Turns<'_, V, BACK> {
    /// Makes the newest buffer the nearest of the earlier ones, and empties the oldest to take its place.
    #[inline(always)]
    pub(super) fn turn(&mut self) {
        for buffer in &mut self.earlier {
            std::mem::swap(buffer, &mut self.newest);
        }
        *self.at = if *self.at == BACK { 0 } else { *self.at + 1 };
        self.newest.known = 0..0;
        self.newest.marks.clear();
    }
}

#[cfg(test)]
mod tests {
    use crate::sweep::buffer::{Buffer, Ring};

    /// Fills layer `x`, of three cells, each with its own number.
    fn fill(ring: &mut Ring<usize>, x: usize) {
        let mut turns = ring.turns::<2>();
        turns.turn();
        let values = (3 * x..3 * x + 3).collect();
        *turns.newest = Buffer { values, base: 3 * x, known: 0..3, ..Buffer::default() };
    }

    #[test]
    fn keeps_its_order_from_one_stint_to_the_next_and_in_a_checkpoint() {
        let mut ring = Ring::default();
        (0..2).for_each(|x| fill(&mut ring, x));
        for x in 2..9 {
            fill(&mut ring, x);
            let bases = [x - 2, x - 1, x].map(|x| 3 * x);
            for ring in [&ring, &ring.checkpoint()] {
                assert!(ring.buffers().take(3).map(|buffer| buffer.base).eq(bases));
                assert!(
                    (0..30).filter_map(|at| ring.result_at(at).copied()).eq(bases[0]..3 * x + 3)
                );
            }
            assert_eq!(ring.turns::<2>().earlier.map(|buffer| buffer.base), [bases[1], bases[0]]);
        }
    }

    #[test]
    fn has_no_result_in_padding_or_a_poisoned_cell() {
        let (values, marks) = (vec!['.', 'a', 'b', 'c', '.'], vec![0, 0, 1]);
        let buffer = Buffer { values, origin: 4, base: 10, known: 5..8, marks };
        let results = [14, 15, 16, 17, 18].map(|place| buffer.result_at(place).copied());
        assert_eq!(results, [None, Some('a'), None, Some('c'), None]);
    }
}
