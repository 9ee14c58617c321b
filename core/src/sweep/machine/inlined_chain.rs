//! Keeps `(a..b).map(..).min()` and its like inside a sweep's loop.
//!
//! The standard `min`, `max` and `fold` end in a function that is often compiled apart, and so
//! for the baseline instructions and with none of the sweep's checks folded: five times slower on
//! intervals. Sweeps call these instead, which give the same results and are always inlined.

use std::any::type_name;
use std::iter::Sum;

/// `FILTERED` is whether the chain skips items, and so cannot be vectorised.
pub struct InlinedChain<I, const FILTERED: bool>(pub I);

impl<I: Iterator, const FILTERED: bool> InlinedChain<I, FILTERED> {
    #[inline(always)]
    pub fn fold<B, F: FnMut(B, I::Item) -> B>(self, mut folded: B, mut combine: F) -> B {
        for item in self.0 {
            folded = combine(folded, item);
        }
        folded
    }

    #[inline(always)]
    pub fn reduce<F: FnMut(I::Item, I::Item) -> I::Item>(
        mut self,
        mut combine: F,
    ) -> Option<I::Item> {
        // With one call of `next` the body's closure is inlined and the first round peeled; a filter's
        // loop is not peeled, and does better with the first item taken beforehand.
        if FILTERED {
            let first = self.0.next()?;
            return Some(self.fold(first, combine));
        }
        self.fold(
            None,
            #[inline(always)]
            |best, item| match best {
                Some(best) => Some(combine(best, item)),
                None => Some(item),
            },
        )
    }

    #[inline(always)]
    pub fn any<F: FnMut(I::Item) -> bool>(self, mut test: F) -> bool {
        for item in self.0 {
            if test(item) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn all<F: FnMut(I::Item) -> bool>(self, mut test: F) -> bool {
        !self.any(
            #[inline(always)]
            |item| !test(item),
        )
    }

    /// `N` is a primitive number. Only the sum of its own kind is known to be a fold.
    #[inline(always)]
    pub fn sum<N: Sum<I::Item> + Sum>(self) -> N {
        if type_name::<N>() != type_name::<I::Item>() {
            return self.0.sum();
        }
        self.fold(None::<N>.into_iter().sum(), |total, item| {
            [total, Some(item).into_iter().sum()].into_iter().sum()
        })
    }

    /// The first of the least items.
    #[inline(always)]
    pub fn min(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.reduce(|least, item| if least.cmp(&item).is_gt() { item } else { least })
    }

    /// The last of the greatest items.
    #[inline(always)]
    pub fn max(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.reduce(|most, item| if most.cmp(&item).is_gt() { most } else { item })
    }
}

/// `items.map(each)`, with a `next` that is inlined however large `each` is.
#[inline(always)]
pub fn inlined_map<I: Iterator, B, F: FnMut(I::Item) -> B>(items: I, each: F) -> InlinedMap<I, F> {
    InlinedMap(items, each)
}

pub struct InlinedMap<I, F>(I, F);

impl<I: Iterator, B, F: FnMut(I::Item) -> B> Iterator for InlinedMap<I, F> {
    type Item = B;

    #[inline(always)]
    fn next(&mut self) -> Option<B> {
        let item = self.0.next()?;
        Some((self.1)(item))
    }
}

pub struct InlinedOption<T>(pub Option<T>);

impl<T> InlinedOption<T> {
    #[inline(always)]
    pub fn map_or<U, F: FnOnce(T) -> U>(self, default: U, each: F) -> U {
        if let Some(value) = self.0 { each(value) } else { default }
    }

    #[inline(always)]
    pub fn map<U, F: FnOnce(T) -> U>(self, each: F) -> Option<U> {
        Some(each(self.0?))
    }

    #[inline(always)]
    pub fn and_then<U, F: FnOnce(T) -> Option<U>>(self, each: F) -> Option<U> {
        each(self.0?)
    }

    #[inline(always)]
    pub fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, test)
    }
}
