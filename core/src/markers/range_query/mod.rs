//! `range_query!`: folds of many ranges of the same terms, in constant time each.
//!
//! A range is split at a *cut*. Beside a cut lie the folds that run back from it and those that run
//! on, each one term longer than the last. So one operation answers any range that holds the cut,
//! with no inverse and no change of order. Folds are made only as far as a range reaches, so no term is
//! evaluated that the plain loop would not have visited.
//!
//! Ranges that move in step share one [`roving`] cut. Any others get [`fixed`] cuts. A sum of integers first tries a [`running_sum`].

mod fixed;
mod roving;
pub(crate) mod running_sum;
mod sides;

use std::cell::{Cell, RefCell};

use self::fixed::FixedCuts;
use self::roving::RovingCut;
use self::running_sum::{Conversions, Edges, RunningSum};
use super::checks::Scrutiny;
use super::key_copy::KeyCopy;
use super::reducers::Reducer;
use super::sampler::{Rigour, Sampler};
use super::terms::{Answered, MarkedChain};
use crate::facts::rarely;
use crate::key::discrete::Discrete;
use crate::key::identity::{ByValue, Identity};
use crate::stack::with_room_to_drop;
use crate::type_probe::TypeOf;

/// Up to this many terms take less time than finding a cut.
const FEW_TERMS: usize = 4;

/// What a range is taken to cost, as one of a sliding window does.
const TERMS_PER_RANGE: usize = 2;

/// What one marker remembers. States have the same terms if their *group* is the same: the keys that
/// the chain's closures see, which `G` compares.
pub struct SharedFolds<G: Identity, K: Discrete, P> {
    /// Borrowed while its terms run. Ranges that those ask for get fixed cuts.
    roving: RefCell<RovingCut<G, K, P>>,
    fixed: FixedCuts<G, K, P>,
    running: RunningSum<G, K>,
    /// How many ranges had been asked for when that last failed to answer.
    last_miss: Cell<usize>,
    pub(super) sampler: Sampler,
}

/// How long folds are of use.
pub enum Sharing<'a, L: Identity = ByValue<()>> {
    Lasting,
    /// Until a sweep leaves this layer.
    InLayer(&'a KeyCopy<L>),
}

impl<G: Identity, K: Discrete, P> SharedFolds<G, K, P> {
    pub fn unshared() -> Self {
        SharedFolds {
            roving: RefCell::new(RovingCut::nowhere()),
            fixed: FixedCuts::no_cuts(),
            running: RunningSum::of_no_range(),
            last_miss: Cell::new(0),
            sampler: Sampler::with(Rigour::Usual),
        }
    }

    #[inline(always)]
    pub fn scrutiny(&self) -> Scrutiny<'_> {
        self.sampler.scrutiny()
    }

    /// The cut must catch up with the ranges that the running sum has answered, so it gets their credit. The sampler
    /// has counted them, which spares the hot loop a count of its own.
    #[inline]
    fn credit_slides(&self) {
        let ranges = self.sampler.terms_so_far() / TERMS_PER_RANGE;
        let slides = ranges.saturating_sub(self.last_miss.replace(ranges) + 1);
        if let Ok(mut roving) = self.roving.try_borrow_mut() {
            roving.earn(slides);
        }
    }
}

/// It must do no more than drop keys and folds, which `Lenient` relies on.
impl<G: Identity, K: Discrete, P> Drop for SharedFolds<G, K, P> {
    fn drop(&mut self) {
        with_room_to_drop::<P, _>(self.sampler.terms_so_far(), || {
            (*self.roving.get_mut(), self.fixed) = (RovingCut::nowhere(), FixedCuts::no_cuts());
        });
    }
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T, Partial = P>, P: Clone>
    MarkedChain<K, F, R>
{
    #[inline(always)]
    pub fn by_sharing<G: Identity, L: Identity>(
        self,
        folds: &SharedFolds<G, K, P>,
        group: &KeyCopy<G>,
        sharing: &Sharing<'_, L>,
    ) -> Answered<K, F, R, P> {
        let whole = self.shared_whole(folds, &group.0, sharing);
        folds.sampler.count(TERMS_PER_RANGE);
        Answered { chain: self, whole }
    }

    #[allow(clippy::unused_self)]
    pub fn sum_type(&self) -> TypeOf<P> {
        TypeOf::IT
    }

    /// [`MarkedChain::by_sharing`] for a `sum`, which has `conversions` if it is an integer.
    #[inline(always)]
    pub fn by_subtracting<G: Identity, L: Identity>(
        self,
        folds: &SharedFolds<G, K, P>,
        group: &KeyCopy<G>,
        sharing: &Sharing<'_, L>,
        conversions: Option<Conversions<P>>,
    ) -> Answered<K, F, R, P> {
        let Some((to_number, from_number)) = conversions else {
            return self.by_sharing(folds, group, sharing);
        };
        folds.sampler.count(TERMS_PER_RANGE);
        let edges = self.edges(to_number);
        if let Some(sum) = edges.and_then(|edges| folds.running.slide_to(&group.0, edges))
            && let whole @ Some(_) = from_number(sum)
        {
            return Answered { chain: self, whole };
        }
        rarely();
        folds.credit_slides();
        let whole = self.shared_whole(folds, &group.0, sharing);
        if let Some((edges, sum)) = edges.zip(whole.as_ref().and_then(to_number)) {
            folds.running.start_at(&group.0, edges, sum);
        }
        Answered { chain: self, whole }
    }

    /// `None` if the chain is too short to slide, or a term too large.
    #[inline(always)]
    fn edges(&self, to_number: fn(&P) -> Option<i64>) -> Option<Edges<K>> {
        let last = Some(self.terms.count).filter(|&count| count > FEW_TERMS)? - 1;
        let [first_term, last_term] = [self.appended(None, 0), self.appended(None, last)];
        let number = |term: Option<P>| term.as_ref().map_or(Some(0), to_number);
        let ends = [self.terms.first, self.terms.first.plus(last)];
        Some(Edges { ends, end_terms: [number(first_term)?, number(last_term)?] })
    }

    /// A debug build would give every level of a recursion a frame with room for all this.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn shared_whole<G: Identity, L: Identity>(
        &self,
        folds: &SharedFolds<G, K, P>,
        group: &G::Key,
        sharing: &Sharing<'_, L>,
    ) -> Option<P> {
        if self.terms.count <= FEW_TERMS {
            return self.plainly();
        }
        if let Ok(mut roving) = folds.roving.try_borrow_mut()
            && let Some(whole) = roving.fold_if_near(self, group)
        {
            return whole;
        }
        if let Sharing::InLayer(layer) = sharing {
            folds.fixed.enter_layer(L::tag(&layer.0));
        }
        self.with_first_value(folds.fixed.fold_range(self, group))
    }
}
