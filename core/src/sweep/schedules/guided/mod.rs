//! The schedules for `monotone!`. Each visits the cells in an order that gives a marker tight bounds,
//! and tells it those through a [`Guide`]. A *row* is the cells that differ only in the innermost key.
//!
//! Only the swept body is guided. A detour, or a call that is solved top-down, runs the plain chain.

mod filled;
pub(crate) mod halving;
mod knuth;
mod scattered;
mod trials;

use std::ops::{ControlFlow, Range};

use crate::key::discrete::Discrete;
#[cfg(not(bundled))]
use crate::markers::checks::Scrutiny;
use crate::markers::monotone::Guide;
use crate::markers::reducers::Extreme;
#[cfg(not(bundled))]
use crate::markers::sampler::Sampler;
use crate::markers::terms::{Answered, MarkedChain};
use crate::shape::Shape;
use crate::sweep::recovery::{Calls, Reader};

/// A reader, and a guide for each marker.
pub struct GuidedReader<'a, R> {
    reader: R,
    guides: &'a [Guide],
}

impl<K, V, R: Reader<K, V>> Reader<K, V> for GuidedReader<'_, R> {
    #[inline(always)]
    fn held<T>(&self, key: &K, pick: impl Fn(&V) -> T) -> Option<T> {
        self.reader.held(key, pick)
    }
}

/// The answer of a `min` or a `max`, or else what to leave the body with.
type AnswerOr<V, K, F, T, const MAX: bool> = ControlFlow<V, Answered<K, F, Extreme<MAX>, T>>;

/// What a swept body hands a marker's chain to.
pub trait GuidesChains {
    type Result;

    /// The marker's guide, and a result to leave the body with.
    fn guide_for(&self, marker: usize) -> (&Guide, &Self::Result);
    #[cfg(not(bundled))]
    fn sampler(&self) -> &Sampler;
}

impl<S: Shape, V, R> GuidesChains for Calls<'_, S, V, GuidedReader<'_, R>> {
    type Result = V;

    #[inline(always)]
    fn guide_for(&self, marker: usize) -> (&Guide, &V) {
        (&self.reader.guides[marker], self.pass.filler.expect("a sweep has its first value"))
    }

    #[cfg(not(bundled))]
    #[inline(always)]
    fn sampler(&self) -> &Sampler {
        &self.pass.recovery.budget.sampler
    }
}

#[cfg(not(bundled))]
#[inline(always)]
pub fn guided_scrutiny(calls: &impl GuidesChains, marker: usize) -> Scrutiny<'_> {
    Scrutiny(calls.sampler(), Some(calls.guide_for(marker).0))
}

/// Answers `chain`, which is that of a body's marker. After a trial the body must be left.
#[inline(always)]
pub fn guided_chain<C: GuidesChains, K: Discrete, T: Ord, F: Fn(K) -> Option<T>, const MAX: bool>(
    calls: &C,
    marker: usize,
    chain: MarkedChain<K, F, Extreme<MAX>>,
) -> AnswerOr<C::Result, K, F, T, MAX>
where
    C::Result: Clone,
{
    let (guide, filler) = calls.guide_for(marker);
    let (answer, terms) = chain.following(guide);
    #[cfg(not(bundled))]
    calls.sampler().count(terms);
    match answer {
        Some(answer) => ControlFlow::Continue(answer),
        None => ControlFlow::Break(filler.clone()),
    }
}

fn new_guides<const MARKERS: usize>() -> [Guide; MARKERS] {
    std::array::from_fn(|_| Guide::default())
}

/// The key of the first of `cells`, and how many of them are in its row.
#[inline]
fn first_row<S: Shape>(shape: &S, cells: Range<usize>) -> (S::Key, usize) {
    let (first, mut last, mut after) = (shape.key_at(cells.start), 0, cells.len());
    while last + 1 < after {
        let middle = last + (after - last) / 2;
        let cell = S::on_in_row(&first, middle).and_then(|key| shape.locate(&key));
        *if cell == Some(cells.start + middle) { &mut last } else { &mut after } = middle;
    }
    (first, after)
}

#[inline(always)]
pub(crate) fn key_in_row<S: Shape>(first: &S::Key, at: usize) -> S::Key {
    S::on_in_row(first, at).unwrap_or_else(|| S::copy(first))
}
