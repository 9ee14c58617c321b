//! A `min` or `max` marker while a solution is traced. It finds its winner unseen, and then runs that
//! one term for the tracer, which so sees only the winner's `step!` and calls.

use super::key_copy::KeyCopy;
use super::monotone::winners::KeptWinners;
use super::range_query::{SharedFolds, Sharing};
use super::reducers::Extreme;
use super::terms::{MarkedChain, terms_of};
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::tracer::{Breadth, Tracer};

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>, const MAX: bool> MarkedChain<K, F, Extreme<MAX>> {
    /// `is_in_step` is whether a `step!` stands around the marker.
    #[inline]
    pub fn traced_by_sharing<G: Identity, X, V: Clone, L>(
        self,
        (tracer, is_in_step): (&Tracer<'_, X, V, L>, bool),
        folds: &SharedFolds<G, K, (T, K)>,
        group: &KeyCopy<G>,
    ) -> Option<T>
    where
        T: Clone,
    {
        self.traced_with(tracer, is_in_step, || {
            let (first, count) = (self.terms.first, self.terms.count);
            let mut terms = terms_of(first, first, false).filter_map(&self.terms.term);
            terms.count = count;
            let chain = MarkedChain { terms, reducer: Extreme::<MAX> }.with_winner();
            let sharing = &<Sharing<'_>>::ForTracing;
            Some(tracer.unseen(|| chain.shared_whole(folds, &group.0, sharing))?.1.gap(first))
        })
    }

    #[inline]
    pub fn traced_by_winners<X, V: Clone, L>(
        self,
        (tracer, is_in_step): (&Tracer<'_, X, V, L>, bool),
        winners: &KeptWinners,
        marker: usize,
    ) -> Option<T> {
        let search =
            || Some(tracer.unseen(|| self.terms.first_best::<MAX>(0..self.terms.count))?.1);
        self.traced_with(tracer, is_in_step, || {
            winners.winner_in(tracer.cell, marker).or_else(search)
        })
    }

    #[inline(always)]
    fn traced_with<X, V: Clone, L>(
        &self,
        tracer: &Tracer<'_, X, V, L>,
        is_in_step: bool,
        winner: impl FnOnce() -> Option<usize>,
    ) -> Option<T> {
        let place = match tracer.breadth {
            Breadth::Winner => winner()?,
            Breadth::Tie(way) if is_in_step => {
                let ties = tracer.unseen(|| self.tied_places());
                ties[tracer.pick_tie(way, Some(ties.len()).filter(|&ties| ties > 0)?)]
            }
            _ => return self.plainly(),
        };
        self.terms.term_at(Some(place).filter(|&place| place < self.terms.count)?)
    }

    fn tied_places(&self) -> Vec<usize> {
        let Some((best, first)) = self.terms.first_best::<MAX>(0..self.terms.count) else {
            return Vec::new();
        };
        let ties =
            |&place: &usize| self.terms.term_at(place).is_some_and(|term| term.cmp(&best).is_eq());
        (first..self.terms.count).filter(ties).collect()
    }
}
