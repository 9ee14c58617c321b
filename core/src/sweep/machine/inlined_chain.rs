//! Keeps `(a..b).map(..).min()` and its like inside a sweep's loop.
//!
//! The standard `min`, `max` and `fold` end in a function that is often compiled apart, and so
//! for the baseline instructions and with none of the sweep's checks folded: five times slower on
//! intervals. Sweeps call these instead, which give the same results and are always inlined.

use std::any::type_name;
use std::iter::Sum;

/// `items.filter(keeps).map(each)`. Fused, the two make one loop, which can be unrolled.
#[inline(always)]
pub fn inlined_chain<I: Iterator, T>(
    items: I,
    mut keeps: impl FnMut(&I::Item) -> bool,
    mut each: impl FnMut(I::Item) -> T,
) -> InlinedChain<I, impl FnMut(I::Item) -> Option<T>> {
    inlined_filter_map(
        items,
        #[inline(always)]
        move |item| if keeps(&item) { Some(each(item)) } else { None },
    )
}

#[inline(always)]
pub fn inlined_filter_map<I: Iterator, T, E: FnMut(I::Item) -> Option<T>>(
    items: I,
    each: E,
) -> InlinedChain<I, E> {
    InlinedChain { items, each }
}

pub struct InlinedChain<I, E> {
    items: I,
    each: E,
}

impl<I: Iterator, T, E: FnMut(I::Item) -> Option<T>> Iterator for InlinedChain<I, E> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        loop {
            if let Some(item) = (self.each)(self.items.next()?) {
                return Some(item);
            }
        }
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, T) -> B>(mut self, mut folded: B, mut combine: F) -> B {
        for item in self.items {
            if let Some(item) = (self.each)(item) {
                folded = combine(folded, item);
            }
        }
        folded
    }

    /// With one call of `each`, that is inlined and the first round peeled.
    #[inline(always)]
    fn reduce<F: FnMut(T, T) -> T>(self, mut combine: F) -> Option<T> {
        self.fold(
            None,
            #[inline(always)]
            |best, item| match best {
                Some(best) => Some(combine(best, item)),
                None => Some(item),
            },
        )
    }

    /// The first of the least items.
    #[inline(always)]
    fn min(self) -> Option<T>
    where
        T: Ord,
    {
        self.reduce(|least, item| if least.cmp(&item).is_gt() { item } else { least })
    }

    /// The last of the greatest items.
    #[inline(always)]
    fn max(self) -> Option<T>
    where
        T: Ord,
    {
        self.reduce(|most, item| if most.cmp(&item).is_gt() { most } else { item })
    }

    #[inline(always)]
    fn any<F: FnMut(T) -> bool>(&mut self, mut test: F) -> bool {
        #[allow(clippy::while_let_on_iterator)] // The `next` of `&mut Self` is not always inlined.
        while let Some(item) = self.next() {
            if test(item) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn all<F: FnMut(T) -> bool>(&mut self, mut test: F) -> bool {
        !self.any(
            #[inline(always)]
            |item| !test(item),
        )
    }
}

impl<I: Iterator, T, E: FnMut(I::Item) -> Option<T>> InlinedChain<I, E> {
    /// `sum` for a primitive number `N`. Only the sum of its own kind is known to be a fold.
    #[inline(always)]
    pub fn sum_of<N: Sum<T> + Sum>(self) -> N {
        if type_name::<N>() != type_name::<T>() {
            return self.sum();
        }
        self.fold(None::<N>.into_iter().sum(), |total, item| {
            [total, Some(item).into_iter().sum()].into_iter().sum()
        })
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

pub struct InlinedBool(pub bool);

impl InlinedBool {
    #[inline(always)]
    pub fn then<T, F: FnOnce() -> T>(self, make: F) -> Option<T> {
        if self.0 { Some(make()) } else { None }
    }
}
