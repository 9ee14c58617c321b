//! The ways to end a chain, each as an operation on stretches of its terms.

use std::iter::{Product, Sum, empty, once};
use std::marker::PhantomData;

pub trait Reducer<T> {
    /// What a stretch of terms comes to.
    type Partial;
    type Outcome;

    /// What comes before the first term, and so is in no stretch.
    #[inline(always)]
    fn first_value(&self) -> Option<Self::Partial> {
        None
    }

    /// One step of the plain chain.
    fn pushed(&self, earlier: Option<Self::Partial>, term: T) -> Self::Partial;
    fn joined(&self, earlier: Self::Partial, later: Self::Partial) -> Self::Partial;
    /// `None` if there were no terms.
    fn outcome_of(self, whole: Option<Self::Partial>) -> Self::Outcome;

    /// Only a `min` or a `max` has an order.
    #[inline(always)]
    fn is_better(_: &Self::Partial, _: &Self::Partial) -> bool {
        false
    }
}

/// The methods of a reducer whose stretches are of the type of its terms.
macro_rules! of_like_terms {
    ($term:ty) => {
        type Partial = $term;

        #[inline(always)]
        fn pushed(&self, earlier: Option<$term>, term: $term) -> $term {
            if let Some(earlier) = earlier { self.joined(earlier, term) } else { term }
        }
    };
}

/// `min` gives the first of equals, and `max` the last.
pub struct Extreme<const MAX: bool>;

impl<T: Ord, const MAX: bool> Reducer<T> for Extreme<MAX> {
    of_like_terms!(T);
    type Outcome = Option<T>;

    #[inline(always)]
    fn is_better(term: &T, best: &T) -> bool {
        outdoes::<T, MAX>(term, best)
    }

    #[inline(always)]
    fn joined(&self, earlier: T, later: T) -> T {
        if earlier.cmp(&later).is_gt() == MAX { earlier } else { later }
    }

    #[inline(always)]
    fn outcome_of(self, whole: Option<T>) -> Option<T> {
        whole
    }
}

/// Whether `term` is strictly better than `best`.
#[inline(always)]
pub(super) fn outdoes<T: Ord, const MAX: bool>(term: &T, best: &T) -> bool {
    if MAX { term > best } else { term < best }
}

/// [`Extreme`], with the first `k` whose term is as good.
pub(super) struct RankedExtreme<const MAX: bool>;

impl<T: Ord, K, const MAX: bool> Reducer<(T, K)> for RankedExtreme<MAX> {
    of_like_terms!((T, K));
    type Outcome = Option<T>;

    #[inline(always)]
    fn joined(&self, earlier: (T, K), later: (T, K)) -> (T, K) {
        let first = if outdoes::<T, MAX>(&later.0, &earlier.0) { later.1 } else { earlier.1 };
        (Extreme::<MAX>.joined(earlier.0, later.0), first)
    }

    #[inline(always)]
    fn outcome_of(self, whole: Option<(T, K)>) -> Option<T> {
        Some(whole?.0)
    }
}

pub struct Reducing<J>(pub(super) J);

impl<T, J: Fn(T, T) -> T> Reducer<T> for Reducing<J> {
    of_like_terms!(T);
    type Outcome = Option<T>;

    #[inline(always)]
    fn joined(&self, earlier: T, later: T) -> T {
        self.0(earlier, later)
    }

    #[inline(always)]
    fn outcome_of(self, whole: Option<T>) -> Option<T> {
        whole
    }
}

pub struct Folding<T, J>(pub(super) T, pub(super) J);

impl<T: Clone, J: Fn(T, T) -> T> Reducer<T> for Folding<T, J> {
    of_like_terms!(T);
    type Outcome = T;

    #[inline(always)]
    fn first_value(&self) -> Option<T> {
        Some(self.0.clone())
    }

    #[inline(always)]
    fn joined(&self, earlier: T, later: T) -> T {
        self.1(earlier, later)
    }

    #[inline(always)]
    fn outcome_of(self, whole: Option<T>) -> T {
        whole.unwrap_or(self.0)
    }
}

pub struct Summing<S>(pub(super) PhantomData<S>);
pub struct Multiplying<S>(pub(super) PhantomData<S>);

macro_rules! accumulating {
    ($reducer:ident: $bound:ident, $method:ident) => {
        impl<T, S: $bound<T> + $bound> Reducer<T> for $reducer<S> {
            type Partial = S;
            type Outcome = S;

            #[inline(always)]
            fn first_value(&self) -> Option<S> {
                Some(empty::<T>().$method())
            }

            #[inline(always)]
            fn pushed(&self, earlier: Option<S>, term: T) -> S {
                let own = once(term).$method();
                if let Some(earlier) = earlier { [earlier, own].into_iter().$method() } else { own }
            }

            #[inline(always)]
            fn joined(&self, earlier: S, later: S) -> S {
                [earlier, later].into_iter().$method()
            }

            #[inline(always)]
            fn outcome_of(self, whole: Option<S>) -> S {
                whole.unwrap_or_else(|| empty::<T>().$method())
            }
        }
    };
}

accumulating!(Summing: Sum, sum);
accumulating!(Multiplying: Product, product);
