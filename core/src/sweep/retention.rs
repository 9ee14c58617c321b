//! What is kept of a sweep's results.

use std::ops::Range;

use super::archive::Errand;
use crate::shape::Shape;

pub(super) enum Retention<'a, S: Shape, V> {
    /// The result of this cell, where the sweep ends.
    Answer(usize),
    /// For a key outside the ranges: the layers that the schedule holds at its end.
    LastLayers,
    /// The table serves later calls. A schedule that holds every cell puts them all in it, and one
    /// that rolls lets the keeper direct it.
    Kept(&'a dyn Keeper<S, V>),
}

/// Fills the layers that a [`Retainer`] names. Returns whether it came to their end.
pub(super) type Leg<'a, V> = &'a mut dyn FnMut(&Retainer<'_, V>) -> bool;

pub(super) trait Keeper<S: Shape, V> {
    /// Directs a schedule whose calls reach `back` layers.
    fn by_layers(&self, back: usize, fill: Leg<'_, V>);
    fn errand(&self) -> &Errand<'_, S, V>;
}

/// Says where a schedule begins, and takes what it wants of the results.
pub(super) struct Retainer<'a, V> {
    pub(super) first_layer: usize,
    /// The results of the layers before that: stretches of cells, each with its first.
    pub(super) earlier: &'a [(usize, &'a [V])],
    /// The schedule ends with the last of these cells.
    pub(super) wanted: Range<usize>,
    pub(super) take: &'a dyn Fn(usize, &[V]),
}

impl<V> Retainer<'_, V> {
    /// Offers the results of the cells from `start` on.
    #[inline]
    pub(super) fn offer(&self, start: usize, values: &[V]) {
        if let Some((start, values)) = clip(start, values, &self.wanted) {
            (self.take)(start, values);
        }
    }

    /// [`Retainer::offer`], but for the cells with a mark that is not zero.
    pub(super) fn offer_unmarked<M: Default + PartialEq>(
        &self,
        start: usize,
        values: &[V],
        marks: &[M],
    ) {
        let mut first = 0;
        for at in (0..marks.len().min(values.len())).filter(|&at| marks[at] != M::default()) {
            if first < at {
                self.offer(start + first, &values[first..at]);
            }
            first = at + 1;
        }
        self.offer(start + first, &values[first..]);
    }

    /// The earlier results in `layer`, each stretch with its place there.
    pub(super) fn earlier_in<'s, S: Shape>(
        &'s self,
        shape: &S,
        layer: usize,
    ) -> impl Iterator<Item = (usize, &'s [V])> {
        let cells = shape.layer_start(layer)..shape.layer_start(layer + 1);
        self.earlier.iter().filter_map(move |&(start, values)| {
            clip(start, values, &cells).map(|(start, values)| (start - cells.start, values))
        })
    }
}

/// Those of the results from `start` on that lie in `cells`, if there are any.
#[inline]
pub(super) fn clip<'a, V>(
    start: usize,
    values: &'a [V],
    cells: &Range<usize>,
) -> Option<(usize, &'a [V])> {
    let (first, end) = (start.max(cells.start), cells.end.min(start + values.len()));
    (first < end).then(|| (first, &values[first - start..end - start]))
}
