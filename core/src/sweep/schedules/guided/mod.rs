//! The schedules for `monotone!`. Each visits the cells in an order that gives a marker tight bounds,
//! and tells it those through a [`Guide`]. A *row* is the cells that differ only in the innermost key.
//!
//! Only the swept body is guided. A key that is run on demand, or a call that is solved top-down, runs the plain chain.

mod filled;
pub(in crate::sweep) mod halving;
mod knuth;
mod scattered;
mod trials;

use std::ops::{ControlFlow, Range};

use crate::key::discrete::Discrete;
use crate::markers::checks::Scrutiny;
use crate::markers::monotone::Guide;
use crate::markers::reducers::Extreme;
use crate::markers::terms::{Answered, MarkedChain};
use crate::shape::Shape;
use crate::sweep::calls::{Calls, Reader, State, Worker};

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
    fn scrutiny_for(&self, marker: usize) -> Scrutiny<'_>;
}

impl<S: Shape, V, R> GuidesChains for Calls<'_, S, V, GuidedReader<'_, R>> {
    type Result = V;

    #[inline(always)]
    fn guide_for(&self, marker: usize) -> (&Guide, &V) {
        (&self.reader.guides[marker], self.pass.placeholder.expect("a schedule has one"))
    }

    #[inline(always)]
    fn scrutiny_for(&self, marker: usize) -> Scrutiny<'_> {
        let sampler = &self.pass.worker.state.sampler;
        let is_due = self.pass.is_slow && sampler.is_due();
        Scrutiny { sampler, guide: Some(&self.reader.guides[marker]), is_due }
    }
}

#[inline(always)]
pub fn guided_scrutiny(calls: &impl GuidesChains, marker: usize) -> Scrutiny<'_> {
    calls.scrutiny_for(marker)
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
    let (guide, placeholder) = calls.guide_for(marker);
    match chain.following(guide) {
        Some(answer) => ControlFlow::Continue(answer),
        None => ControlFlow::Break(placeholder.clone()),
    }
}

/// Checks stay off the fast path. A schedule says about how many terms its states take, and gives one
/// the slow path when a check is due.
impl<S: Shape, V: Clone> Worker<'_, S, V> {
    /// How many states of so many `terms` each may take the fast path now.
    #[inline(always)]
    fn fast_states(&self, terms: usize) -> usize {
        if self.state.policy.allows_fast() { self.state.sampler.states_left(terms) } else { 0 }
    }

    /// Has `run` take one state on the slow path, and returns `None` if that is poisoned.
    #[inline(always)]
    fn with_checks(&self, guides: &[Guide], run: impl FnOnce() -> Option<V>) -> Option<V> {
        let State { sampler, clues, .. } = self.state;
        let (is_due, mut value) = (sampler.is_due(), None);
        if is_due {
            sampler.begin_turn();
        }
        self.until_poisoned(|| value = run());
        if is_due {
            let ends = guides.iter().filter_map(|guide| guide.ends.get());
            // The turn goes to the next state that has a chain to check.
            if let Some(terms) =
                ends.map(|(first, last)| last.abs_diff(first) + 1).reduce(usize::saturating_add)
            {
                sampler.end_turn(terms);
            }
        }
        clues.is_void.set(false);
        value
    }

    /// After the fast path has given a state up, which is a miss unless its range is empty.
    #[inline]
    fn note_giving_up(&self) {
        if !self.state.clues.is_void.take() {
            self.state.policy.note_miss();
        }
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
pub(in crate::sweep) fn key_in_row<S: Shape>(first: &S::Key, at: usize) -> S::Key {
    S::on_in_row(first, at).unwrap_or_else(|| S::copy(first))
}
