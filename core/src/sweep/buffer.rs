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

/// The newest buffer is the one that is being filled.
#[derive(Clone)]
pub(super) struct Ring<V> {
    newest: Buffer<V>,
    /// The nearest first.
    earlier: Vec<Buffer<V>>,
}

impl<V> Default for Ring<V> {
    #[inline]
    fn default() -> Self {
        Ring { newest: Buffer::default(), earlier: Vec::new() }
    }
}

impl<V: Clone> Ring<V> {
    /// For a schedule that needs no other.
    #[inline(always)]
    pub(super) fn newest(&mut self) -> &mut Buffer<V> {
        &mut self.newest
    }

    #[inline]
    pub(super) fn has_parts(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// The newest buffer, and the `BACK` before it.
    #[inline(always)]
    pub(super) fn parts<const BACK: usize>(&mut self) -> (&mut Buffer<V>, &mut [Buffer<V>; BACK]) {
        if self.earlier.is_empty() {
            self.earlier = Vec::from(from_fn::<_, BACK, _>(|_| Buffer::default()));
        }
        let Ok(earlier) = self.earlier.as_mut_slice().try_into() else { unreachable!() };
        (&mut self.newest, earlier)
    }

    /// The oldest first.
    pub(super) fn buffers(&self) -> impl Iterator<Item = &Buffer<V>> {
        self.earlier.iter().rev().chain([&self.newest])
    }

    #[inline(always)]
    pub(super) fn result_at(&self, place: usize) -> Option<&V> {
        (self.newest.result_at(place))
            .or_else(|| self.earlier.iter().find_map(|buffer| buffer.result_at(place)))
    }

    /// A copy of what is known, without the spare buffer.
    pub(super) fn checkpoint(&self) -> Self {
        let newest = Some(&self.newest).filter(|newest| !newest.known.is_empty());
        Ring { newest: newest.cloned().unwrap_or_default(), earlier: self.earlier.clone() }
    }

    /// Cuts layers of `wide` cells to their `narrow` first. It must have [parts](Ring::parts).
    pub(super) fn narrow(&mut self, wide: usize, narrow: usize) {
        for Buffer { base, known, .. } in &mut self.earlier {
            (*base, *known) =
                (*base / wide * narrow, known.start.min(narrow)..known.end.min(narrow));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.buffers().map(|one| size_of_val(&one.values[..]) + size_of_val(&one.marks[..])).sum()
    }
}

/// Makes the `newest` buffer the nearest of the `earlier` ones, and empties the oldest to take its place.
#[inline(always)]
pub(super) fn turn<V, const BACK: usize>(newest: &mut Buffer<V>, earlier: &mut [Buffer<V>; BACK]) {
    for buffer in earlier {
        std::mem::swap(buffer, newest);
    }
    newest.known = 0..0;
    newest.marks.clear();
}
