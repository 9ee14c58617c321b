//! One cut that follows the ranges. When a range has left it behind, it moves to that range's
//! leading end. A sliding window then costs two terms for each step, and a prefix or a suffix one.
//! Its memory is that of the longest range.
//!
//! Ranges in no order would move it every time. So each answer earns *credit* for a few terms, and
//! the cut takes on no range once it is in debt for two of its longest.

use super::sides::CutSides;
use crate::facts::rarely;
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::markers::reducers::Reducer;
use crate::markers::terms::MarkedChain;

/// The terms that an answer earns: twice what a sliding window needs.
const CREDIT: u64 = 4;

pub(super) struct RovingCut<G: Identity, K, P> {
    /// The group, and the first `k` after the cut.
    spot: Option<(G::Key, K)>,
    sides: CutSides<P>,
    /// In terms.
    earned: u64,
    spent: u64,
    longest: usize,
}

impl<G: Identity, K: Discrete, P> RovingCut<G, K, P> {
    pub(super) fn nowhere() -> Self {
        RovingCut { spot: None, sides: CutSides::no_folds(), earned: 0, spent: 0, longest: 0 }
    }

    pub(super) fn earn(&mut self, answers: usize) {
        self.earned += CREDIT * answers as u64;
    }
}

impl<G: Identity, K: Discrete, P: Clone> RovingCut<G, K, P> {
    /// The fold of `chain`, unless the cut cannot afford it.
    #[inline(always)]
    #[allow(clippy::option_option)]
    pub(super) fn fold_if_near<T>(
        &mut self,
        chain: &MarkedChain<K, impl Fn(K) -> Option<T>, impl Reducer<T, Partial = P>>,
        group: &G::Key,
    ) -> Option<Option<P>> {
        let (first, count) = (chain.terms.first, chain.terms.count);
        let mut before = match &self.spot {
            Some((own, at)) if G::same(own, group) => at.gap(first),
            _ => usize::MAX,
        };
        let ([back, on], after) = (&mut self.sides.0, count.wrapping_sub(before));
        let [earlier, later] = [&*back, on].map(
            #[inline(always)]
            |side| side.seen(chain.terms.is_filtered),
        );
        if before <= earlier.terms_folded() && after <= later.terms_folded() + 1 {
            let earlier = chain.with_first_value(earlier.of_nearest(before));
            self.earned += CREDIT;
            if after <= later.terms_folded() {
                return Some(chain.together(earlier, later.of_nearest(after)));
            }
            let later = chain.appended(later.last_fold(), count - 1);
            on.add_fold(later.clone());
            return Some(chain.together(earlier, later));
        }
        rarely();
        before = self.take_on(group, first, count)?;
        self.sides.extend_to(chain, before);
        self.earned += CREDIT;
        let [back, on] = &self.sides.0;
        Some(chain.together(
            chain.with_first_value(back.of_nearest(before)),
            on.of_nearest(count - before),
        ))
    }

    /// Moves if need be, and pays for the folds that are missing. Returns how many terms lie before it.
    #[inline]
    fn take_on(&mut self, group: &G::Key, first: K, count: usize) -> Option<usize> {
        self.longest = self.longest.max(count);
        if self.spent.saturating_sub(self.earned) / 2 > self.longest as u64 {
            self.earned += 1;
            return None;
        }
        let at = self.spot.as_ref().filter(|spot| G::same(&spot.0, group)).map(|spot| spot.1);
        let within = at.map(|at| at.gap(first)).filter(|&before| before <= count);
        let before = within.unwrap_or(if at > Some(first) { 0 } else { count });
        if within.is_none() {
            self.sides.drop_folds();
            self.spot = Some((G::copy(group), first.plus(before)));
        }
        let [back, on] = &self.sides.0;
        self.spent += before.saturating_sub(back.terms_folded()) as u64;
        self.spent += (count - before).saturating_sub(on.terms_folded()) as u64;
        Some(before)
    }
}
