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
use crate::markers::checks::Scrutiny;
use crate::markers::monotone::Guide;
use crate::markers::reducers::Extreme;
use crate::markers::terms::{Answered, MarkedChain};
use crate::shape::Shape;
use crate::sweep::recovery::{Calls, Reader, Recovery};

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
        (&self.reader.guides[marker], self.pass.filler.expect("a sweep has its first value"))
    }

    #[inline(always)]
    fn scrutiny_for(&self, marker: usize) -> Scrutiny<'_> {
        let sampler = &self.pass.recovery.budget.sampler;
        let is_due = self.pass.is_careful && sampler.is_due();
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
    let (guide, filler) = calls.guide_for(marker);
    match chain.following(guide) {
        Some(answer) => ControlFlow::Continue(answer),
        None => ControlFlow::Break(filler.clone()),
    }
}

/// Checks stay out of the hasty passes. A schedule says about how many terms its states take, and gives one
/// a careful pass when a check is due.
impl<S: Shape, V: Clone> Recovery<'_, S, V> {
    /// How many states of so many `terms` each may have a hasty pass now.
    #[inline(always)]
    fn states_to_hurry(&self, terms: usize) -> usize {
        if self.budget.care.get() == 0 { self.budget.sampler.states_left(terms) } else { 0 }
    }

    #[inline(always)]
    fn is_check_due(&self) -> bool {
        self.budget.sampler.is_due()
    }

    #[inline(always)]
    fn count_terms(&self, terms: usize) {
        self.budget.sampler.count(terms);
    }

    /// Runs a careful pass over one state, and returns `None` if that is lost.
    #[inline(always)]
    fn with_care(&self, guides: &[Guide], run: impl FnOnce() -> Option<V>) -> Option<V> {
        let (is_due, mut value) = (self.is_check_due(), None);
        if is_due {
            self.budget.sampler.begin_turn();
        }
        self.until_lost(|| value = run());
        if is_due {
            let ends = guides.iter().filter_map(|guide| guide.ends.get());
            // The turn goes to the next state that has a chain to check.
            if let Some(terms) =
                ends.map(|(first, last)| last.abs_diff(first) + 1).reduce(usize::saturating_add)
            {
                self.budget.sampler.end_turn(terms);
            }
        }
        self.budget.is_void.set(false);
        value
    }

    /// After a hasty pass has lost a state. If a read did that, all later passes are careful.
    #[inline]
    fn note_hasty_loss(&self) {
        if !self.budget.is_void.take() {
            self.budget.care.set(1);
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
pub(crate) fn key_in_row<S: Shape>(first: &S::Key, at: usize) -> S::Key {
    S::on_in_row(first, at).unwrap_or_else(|| S::copy(first))
}
