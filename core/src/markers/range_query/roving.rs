//! One cut that follows the ranges. When a range has left it behind, it moves to that range's
//! leading end. A sliding window then costs two terms for each step, and a prefix or a suffix one.
//! Its memory is that of the longest range.
//!
//! Ranges in no order would move it every time. So each term adds to a *debt*, which each answer pays
//! off a little, and a cut that is deep in debt takes on no more. In all it evaluates a few terms for
//! each answer, and a few times the longest range.

use super::FEW_TERMS;
use super::sides::CutSides;
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;

pub(super) struct RovingCut<G: Identity, K, P> {
    /// The group, and the first `k` after the cut.
    spot: Option<(G::Key, K)>,
    pub(super) cut: CutSides<P>,
    debt: usize,
}

impl<G: Identity, K: Discrete, P> RovingCut<G, K, P> {
    pub(super) fn nowhere() -> Self {
        RovingCut { spot: None, cut: CutSides::no_folds(), debt: 0 }
    }
}

impl<G: Identity, K: Discrete, P: Clone> RovingCut<G, K, P> {
    /// Takes on the `count` terms from `first`, if it can afford to. Returns how many lie before it.
    #[inline(always)]
    pub(super) fn serve_range(&mut self, group: &G::Key, first: K, count: usize) -> Option<usize> {
        let at = self.spot.as_ref().filter(|spot| G::same(&spot.0, group)).map(|spot| spot.1);
        let within = at.map(|at| at.gap(first)).filter(|&before| before <= count);
        let [back, on] = &self.cut.0;
        let missing = within.map_or(count, |before| {
            before.saturating_sub(back.terms_folded())
                + (count - before).saturating_sub(on.terms_folded())
        });
        if missing > FEW_TERMS && self.debt / 2 > count {
            self.debt -= 1;
            return None;
        }
        self.debt = self.debt.saturating_add(missing).saturating_sub(FEW_TERMS);
        within.or_else(|| {
            let before = if at > Some(first) { 0 } else { count };
            self.cut.drop_folds();
            self.spot = Some((G::copy(group), first.plus(before)));
            Some(before)
        })
    }
}
