//! A chain that has not run: a range, a term for each `k` in it, and a way to reduce those.

use std::iter::{Product, Sum, empty};
use std::marker::PhantomData;
use std::ops::Range;

use super::reducers::{
    Extreme, Folding, Multiplying, RankedExtreme, Reducer, Reducing, Summing, outdoes,
};
use crate::key::discrete::Discrete;
use crate::table::recur::inlined;

/// `term` gives `None` for a `k` that is filtered out. A *place* counts from the first `k`.
pub struct Terms<K, F> {
    pub(super) first: K,
    pub(super) count: usize,
    pub(super) term: F,
    /// Whether it may give `None`. Once the chain is inlined this is a constant.
    pub(super) is_filtered: bool,
}

pub struct MarkedChain<K, F, R> {
    pub(super) terms: Terms<K, F>,
    pub(super) reducer: R,
}

/// A chain, and what all its terms come to.
pub struct Answered<K, F, R, P> {
    pub(super) chain: MarkedChain<K, F, R>,
    pub(super) whole: Option<P>,
}

/// `first..end`, or `first..=end` if it is `closed`.
#[inline(always)]
pub fn terms_of<K: Discrete>(first: K, end: K, closed: bool) -> Terms<K, impl Fn(K) -> Option<K>> {
    let count = if first <= end { end.gap(first).saturating_add(closed.into()) } else { 0 };
    Terms { first, count, term: Some, is_filtered: false }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>> Terms<K, F> {
    #[inline(always)]
    pub fn map<U>(self, each: impl Fn(T) -> U) -> Terms<K, impl Fn(K) -> Option<U>> {
        let is_filtered = self.is_filtered;
        let terms = self.filter_map(
            #[inline(always)]
            move |term| Some(each(term)),
        );
        Terms { is_filtered, ..terms }
    }

    #[inline(always)]
    pub fn filter(self, keeps: impl Fn(&T) -> bool) -> Terms<K, impl Fn(K) -> Option<T>> {
        self.filter_map(
            #[inline(always)]
            move |term| keeps(&term).then_some(term),
        )
    }

    #[inline(always)]
    pub fn filter_map<U>(self, each: impl Fn(T) -> Option<U>) -> Terms<K, impl Fn(K) -> Option<U>> {
        let Terms { first, count, term, .. } = self;
        Terms {
            first,
            count,
            is_filtered: true,
            term: inlined(
                #[inline(always)]
                move |k| each(term(k)?),
            ),
        }
    }

    #[inline(always)]
    pub fn min(self) -> MarkedChain<K, F, Extreme<false>> {
        MarkedChain { terms: self, reducer: Extreme }
    }

    #[inline(always)]
    pub fn max(self) -> MarkedChain<K, F, Extreme<true>> {
        MarkedChain { terms: self, reducer: Extreme }
    }

    #[inline(always)]
    pub fn sum<S>(self) -> MarkedChain<K, F, Summing<S>> {
        MarkedChain { terms: self, reducer: Summing(PhantomData) }
    }

    #[inline(always)]
    pub fn product<S>(self) -> MarkedChain<K, F, Multiplying<S>> {
        MarkedChain { terms: self, reducer: Multiplying(PhantomData) }
    }

    /// For a chain that names no type. A check must know the type at once, to see what traits it has.
    #[inline(always)]
    pub fn own_sum(self) -> MarkedChain<K, F, Folding<T, impl Fn(T, T) -> T>>
    where
        T: Sum,
    {
        self.fold(empty().sum(), |a, b| [a, b].into_iter().sum())
    }

    #[inline(always)]
    pub fn own_product(self) -> MarkedChain<K, F, Folding<T, impl Fn(T, T) -> T>>
    where
        T: Product,
    {
        self.fold(empty().product(), |a, b| [a, b].into_iter().product())
    }

    #[inline(always)]
    pub fn reduce<J: Fn(T, T) -> T>(self, join: J) -> MarkedChain<K, F, Reducing<J>> {
        MarkedChain { terms: self, reducer: Reducing(join) }
    }

    #[inline(always)]
    pub fn fold<J: Fn(T, T) -> T>(self, init: T, join: J) -> MarkedChain<K, F, Folding<T, J>> {
        MarkedChain { terms: self, reducer: Folding(init, join) }
    }

    #[inline(always)]
    pub(super) fn term_at(&self, place: usize) -> Option<T> {
        (self.term)(self.first.plus(place))
    }

    /// The first best term among `places`, and its place.
    #[inline(always)]
    pub(super) fn first_best<const MAX: bool>(&self, mut places: Range<usize>) -> Option<(T, usize)>
    where
        T: Ord,
    {
        let (mut best, mut winner) = loop {
            let k = self.first.plus(places.next()?);
            if let Some(term) = (self.term)(k) {
                break (term, k);
            }
        };
        let (mut k, last) = (winner, self.first.plus(places.end - 1));
        while k < last {
            k = k.plus(1);
            let Some(term) = (self.term)(k) else { continue };
            // Compared in its own place, the best would take two registers.
            let old = best;
            (best, winner) = if outdoes::<T, MAX>(&term, &old) { (term, k) } else { (old, winner) };
        }
        Some((best, winner.gap(self.first)))
    }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, const MAX: bool> MarkedChain<K, F, Extreme<MAX>> {
    /// The same chain, which also finds its first best `k`.
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub(super) fn with_winner(
        self,
    ) -> MarkedChain<K, impl Fn(K) -> Option<(T, K)>, RankedExtreme<MAX>> {
        let Terms { first, count, term, is_filtered } = self.terms;
        let term = inlined(
            #[inline(always)]
            move |k| Some((term(k)?, k)),
        );
        MarkedChain { terms: Terms { first, count, term, is_filtered }, reducer: RankedExtreme }
    }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T>> MarkedChain<K, F, R> {
    /// `earlier`, and then the term at `place`.
    #[inline(always)]
    pub(super) fn appended(&self, earlier: Option<R::Partial>, place: usize) -> Option<R::Partial> {
        match self.terms.term_at(place) {
            Some(term) => Some(self.reducer.pushed(earlier, term)),
            None => earlier,
        }
    }

    #[inline(always)]
    pub(super) fn together(
        &self,
        earlier: Option<R::Partial>,
        later: Option<R::Partial>,
    ) -> Option<R::Partial> {
        match (earlier, later) {
            (Some(earlier), Some(later)) => Some(self.reducer.joined(earlier, later)),
            (earlier, later) => earlier.or(later),
        }
    }

    /// `stretch`, as the start of the chain.
    #[inline(always)]
    pub(super) fn with_first_value(&self, stretch: Option<R::Partial>) -> Option<R::Partial> {
        self.together(self.reducer.first_value(), stretch)
    }

    /// Runs the loop.
    #[inline(always)]
    pub(super) fn plainly(&self) -> Option<R::Partial> {
        self.folded(self.reducer.first_value(), 0..self.terms.count)
    }

    /// `whole`, and then the terms at `places`.
    #[inline(always)]
    pub(super) fn folded(
        &self,
        mut whole: Option<R::Partial>,
        places: Range<usize>,
    ) -> Option<R::Partial> {
        for place in places {
            whole = self.appended(whole, place);
        }
        whole
    }
}

impl<K, T, F: Fn(K) -> Option<T>, R: Reducer<T, Partial = P>, P> Answered<K, F, R, P> {
    /// What the plain chain returns.
    #[inline(always)]
    pub fn into_outcome(self) -> R::Outcome {
        self.chain.reducer.outcome_of(self.whole)
    }
}
