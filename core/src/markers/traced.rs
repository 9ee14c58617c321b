//! A `min` or `max` marker while a solution is traced. It finds its winner unseen, and then runs that
//! one term for the tracer, which so sees only the winner's `step!` and calls.

use std::cell::Cell;

use super::by_value::ValueFolds;
use super::by_value::value_tree::ValueRange;
use super::key_copy::KeyCopy;
use super::monotone::winners::KeptWinners;
use super::range_query::{SharedFolds, Sharing};
use super::reducers::Extreme;
use super::terms::{MarkedChain, terms_of};
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::tracer::{Breadth, TieFinder, Tracer};

/// The terms that tracing may search plainly for each that the solve has counted. Most solutions need no more, and so no memory.
const SEARCHED_PER_TERM: usize = 4;

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>, const MAX: bool> MarkedChain<K, F, Extreme<MAX>> {
    /// `is_in_step` is whether a `step!` stands around the marker. The solve has had `folds`, and tracing has `ranks`.
    #[inline(always)]
    pub fn traced_by_sharing<G: Identity, X, V: Clone, L>(
        self,
        (tracer, is_in_step): (&Tracer<'_, X, V, L>, bool),
        folds: &SharedFolds<G, K, T>,
        ranks: &SharedFolds<G, K, (T, K)>,
        group: &KeyCopy<G>,
    ) -> Option<T>
    where
        T: Clone,
    {
        self.traced_with(
            (tracer, is_in_step),
            #[inline(always)]
            |_| {
                ranks.sampler.count(self.terms.count);
                if ranks.sampler.terms_so_far() / SEARCHED_PER_TERM <= folds.sampler.terms_so_far()
                {
                    return self.best_place();
                }
                let (first, count) = (self.terms.first, self.terms.count);
                let mut terms = terms_of(first, first, false).filter_map(&self.terms.term);
                terms.count = count;
                let chain = MarkedChain { terms, reducer: Extreme::<MAX> }.with_winner();
                Some(chain.shared_whole(ranks, &group.0, &<Sharing<'_>>::Lasting)?.1.gap(first))
            },
        )
    }

    #[inline(always)]
    pub fn traced_by_value<G: Identity, W: Ord + Clone, P: Clone, X, V: Clone, L>(
        self,
        tracing: (&Tracer<'_, X, V, L>, bool),
        folds: &ValueFolds<G, K, W, P>,
        group: &KeyCopy<G>,
        bounds: impl FnOnce() -> ValueRange<W>,
    ) -> Option<T>
    where
        T: Clone,
    {
        let (first, count) = (self.terms.first, self.terms.count);
        self.traced_with(tracing, |_| match folds.kept_winner(&group.0, (first, count), bounds) {
            Some(winner) => Some(winner?.gap(first)),
            None => self.best_place(),
        })
    }

    #[inline(always)]
    pub fn traced_by_winners<X, V: Clone, L>(
        self,
        tracing: (&Tracer<'_, X, V, L>, bool),
        winners: &KeptWinners,
        marker: usize,
    ) -> Option<T> {
        self.traced_with(tracing, |tracer| {
            winners.winner_in(tracer.cell, marker).or_else(|| self.best_place())
        })
    }

    /// For a chain of which the solve keeps nothing.
    #[inline(always)]
    pub fn traced_by_search<X, V: Clone, L>(
        self,
        tracing: (&Tracer<'_, X, V, L>, bool),
    ) -> Option<T> {
        self.traced_with(tracing, |_| self.best_place())
    }

    #[inline(always)]
    fn traced_with<X, V: Clone, L>(
        &self,
        (tracer, is_in_step): (&Tracer<'_, X, V, L>, bool),
        winner: impl FnOnce(&TieFinder<'_, X, V, L>) -> Option<usize>,
    ) -> Option<T> {
        let tracer = match tracer {
            Tracer::Ties(tracer) => tracer,
            Tracer::Scripted(script, _) if is_in_step => {
                let latest = Cell::new(None);
                let run = |place| {
                    let term = self.terms.term_at(place);
                    (term.is_some(), latest.set(term)).0
                };
                script.pick_term(self.terms.count, &run, &|| self.best_place());
                return latest.take();
            }
            Tracer::Scripted(..) => return self.plainly(),
        };
        let place = match tracer.breadth {
            Breadth::Winner => tracer.unseen(
                #[inline(always)]
                || winner(tracer),
            )?,
            Breadth::Tie(way) if is_in_step => {
                let ties = tracer.unseen(|| self.tied_places());
                ties[tracer.pick_tie(way, Some(ties.len()).filter(|&ties| ties > 0)?)]
            }
            _ => return self.plainly(),
        };
        self.terms.term_at(Some(place).filter(|&place| place < self.terms.count)?)
    }

    #[inline(always)]
    fn best_place(&self) -> Option<usize> {
        Some(self.terms.first_best::<MAX>(0..self.terms.count)?.1)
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
