//! The folds on the two sides of a cut.

use crate::key::discrete::Discrete;
use crate::markers::reducers::Reducer;
use crate::markers::terms::MarkedChain;

/// The folds of the nearest term, the nearest two, and so on.
pub(super) struct FoldList<P> {
    /// How many of the nearest terms are filtered out, and so have no fold.
    skipped: usize,
    folds: Vec<P>,
}

/// A [`FoldList`] to read.
pub(super) struct Folds<'a, P> {
    skipped: usize,
    folds: &'a [P],
}

impl<P: Clone> Folds<'_, P> {
    #[inline(always)]
    pub(super) fn terms_folded(&self) -> usize {
        self.skipped + self.folds.len()
    }

    #[inline(always)]
    pub(super) fn of_nearest(&self, terms: usize) -> Option<P> {
        self.folds.get(terms.wrapping_sub(self.skipped + 1)).cloned()
    }

    #[inline(always)]
    pub(super) fn last_fold(&self) -> Option<P> {
        self.folds.last().cloned()
    }
}

impl<P: Clone> FoldList<P> {
    /// For a chain that `is_filtered` or not. A constant no saves a hot loop some sums and loads.
    #[inline(always)]
    pub(super) fn seen(&self, is_filtered: bool) -> Folds<'_, P> {
        Folds { skipped: if is_filtered { self.skipped } else { 0 }, folds: &self.folds }
    }

    #[inline(always)]
    pub(super) fn terms_folded(&self) -> usize {
        self.seen(true).terms_folded()
    }

    #[inline(always)]
    pub(super) fn of_nearest(&self, terms: usize) -> Option<P> {
        self.seen(true).of_nearest(terms)
    }

    #[inline(always)]
    pub(super) fn add_fold(&mut self, fold: Option<P>) {
        match fold {
            Some(fold) => self.folds.push(fold),
            None => self.skipped += 1,
        }
    }
}

/// The side before a cut, and the side from it on.
pub(super) struct CutSides<P>(pub(super) [FoldList<P>; 2]);

impl<P> CutSides<P> {
    pub(super) fn no_folds() -> Self {
        CutSides([(); 2].map(|()| FoldList { skipped: 0, folds: Vec::new() }))
    }

    /// Keeps the memory.
    pub(super) fn drop_folds(&mut self) {
        for side in &mut self.0 {
            side.skipped = 0;
            side.folds.clear();
        }
    }
}

impl<P: Clone> CutSides<P> {
    /// Makes the folds that `chain` needs, of whose terms so many lie `before` the cut.
    #[inline(always)]
    pub(super) fn extend_to<K: Discrete, T>(
        &mut self,
        chain: &MarkedChain<K, impl Fn(K) -> Option<T>, impl Reducer<T, Partial = P>>,
        before: usize,
    ) {
        let [back, on] = &mut self.0;
        let mut earlier = back.of_nearest(back.terms_folded());
        for place in (0..before.saturating_sub(back.terms_folded())).rev() {
            earlier = chain.together(chain.appended(None, place), earlier);
            back.add_fold(earlier.clone());
        }
        let mut later = on.of_nearest(on.terms_folded());
        for place in before + on.terms_folded()..chain.terms.count {
            later = chain.appended(later, place);
            on.add_fold(later.clone());
        }
    }
}
