//! Cuts for ranges in any order: each is cut at the multiple of the highest power of two that it
//! holds. The folds of one power's cuts do not overlap, so `n` terms have at most `n log n` folds.
//! Windows of one length, prefixes and suffixes have a few times `n`.
//!
//! Top-down, a term may ask for a range of its own, at the same cut. So nothing is borrowed while it runs.

use std::cell::{RefCell, RefMut};

use super::sides::CutSides;
use crate::key::discrete::Discrete;
use crate::key::identity::{ByValue, Identity};
use crate::markers::per_group::PerGroup;
use crate::markers::reducers::Reducer;
use crate::markers::terms::MarkedChain;

/// By group and place.
type Cuts<G, K, P> = PerGroup<(G, ByValue<K>), CutSides<P>>;

pub(super) struct FixedCuts<G: Identity, K: Discrete, P> {
    cuts: RefCell<Cuts<G, K, P>>,
    /// Borrowed by each range that is being folded, and so holds the number of a cut.
    in_use: RefCell<()>,
}

impl<G: Identity, K: Discrete, P> FixedCuts<G, K, P> {
    pub(super) fn no_cuts() -> Self {
        FixedCuts { cuts: RefCell::new(PerGroup::in_layer(0)), in_use: RefCell::new(()) }
    }

    #[inline]
    pub(super) fn enter_layer(&self, layer: u32) {
        if self.in_use.try_borrow_mut().is_ok() {
            self.cuts.borrow_mut().enter_layer(layer);
        }
    }

    #[inline(never)]
    fn number_of_cut(&self, key: &(G::Key, K)) -> usize {
        self.cuts.borrow_mut().place_of(key, CutSides::no_folds)
    }

    #[inline(always)]
    fn sides_of(&self, cut: usize) -> RefMut<'_, CutSides<P>> {
        RefMut::map(self.cuts.borrow_mut(), |cuts| &mut cuts.items[cut])
    }
}

impl<G: Identity, K: Discrete, P: Clone> FixedCuts<G, K, P> {
    /// `chain` must have two terms or more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fold_range<T>(
        &self,
        chain: &MarkedChain<K, impl Fn(K) -> Option<T>, impl Reducer<T, Partial = P>>,
        group: &G::Key,
    ) -> Option<P> {
        let (first, count, _in_use) = (chain.terms.first, chain.terms.count, self.in_use.borrow());
        let low = first.gap(K::zero());
        let high = low.wrapping_add(count - 1);
        let after = (high & ((1 << (low ^ high).ilog2()) - 1)) + 1;
        let before = count - after;
        let cut = self.number_of_cut(&(G::copy(group), first.plus(before)));
        loop {
            let sides = self.sides_of(cut);
            let side = usize::from(sides.0[0].terms_folded() >= before);
            let known = sides.0[side].terms_folded();
            if side == 1 && known >= after {
                let (earlier, later) =
                    (sides.0[0].of_nearest(before), sides.0[1].of_nearest(after));
                drop(sides);
                return chain.together(earlier, later);
            }
            let nearer = sides.0[side].of_nearest(known);
            drop(sides);
            let fold = if side == 0 {
                chain.together(chain.appended(None, before - 1 - known), nearer)
            } else {
                chain.appended(nearer, before + known)
            };
            let list = &mut self.sides_of(cut).0[side];
            if list.terms_folded() == known {
                list.add_fold(fold);
            }
        }
    }
}
