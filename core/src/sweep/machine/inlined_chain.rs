//! Keeps `(a..b).map(..).min()` and its like inside a sweep's loop.
//!
//! The standard `min`, `max` and `fold` end in a function that is often compiled apart, and so
//! for the baseline instructions and with none of the sweep's checks folded: five times slower on
//! intervals. Sweeps call these instead, which give the same results and are always inlined.

use std::any::type_name;
use std::cmp::{Ordering, max_by, min_by};
use std::iter::{Empty, Sum, empty};

/// What a chain does to each item. These are named types because the borrow checker takes an
/// opaque one to use its borrows when it is dropped.
pub trait Stage<Item> {
    type Out;
    const KEEPS_ALL: bool = false;

    fn apply(&mut self, item: Item) -> Option<Self::Out>;
}

pub struct Mapping<E>(E);

impl<Item, T, E: FnMut(Item) -> T> Stage<Item> for Mapping<E> {
    type Out = T;
    const KEEPS_ALL: bool = true;

    #[inline(always)]
    fn apply(&mut self, item: Item) -> Option<T> {
        Some(self.0(item))
    }
}

pub struct Filtering<K, E>(K, E);

impl<Item, T, K: FnMut(&Item) -> bool, E: FnMut(Item) -> T> Stage<Item> for Filtering<K, E> {
    type Out = T;

    #[inline(always)]
    fn apply(&mut self, item: Item) -> Option<T> {
        if self.0(&item) { Some(self.1(item)) } else { None }
    }
}

pub struct FilterMapping<E>(E);

impl<Item, T, E: FnMut(Item) -> Option<T>> Stage<Item> for FilterMapping<E> {
    type Out = T;

    #[inline(always)]
    fn apply(&mut self, item: Item) -> Option<T> {
        self.0(item)
    }
}

#[inline(always)]
pub fn inlined_map<I: Iterator, T, E: FnMut(I::Item) -> T>(
    items: I,
    each: E,
) -> InlinedChain<I, Mapping<E>, Empty<T>> {
    InlinedChain { items, each: Mapping(each), has_items: true, rest: empty() }
}

/// `items.filter(keeps).map(each)`. Fused, the two make one loop, which can be unrolled.
#[inline(always)]
pub fn inlined_filter<I: Iterator, T, K: FnMut(&I::Item) -> bool, E: FnMut(I::Item) -> T>(
    items: I,
    keeps: K,
    each: E,
) -> InlinedChain<I, Filtering<K, E>, Empty<T>> {
    InlinedChain { items, each: Filtering(keeps, each), has_items: true, rest: empty() }
}

#[inline(always)]
pub fn inlined_filter_map<I: Iterator, T, E: FnMut(I::Item) -> Option<T>>(
    items: I,
    each: E,
) -> InlinedChain<I, FilterMapping<E>, Empty<T>> {
    InlinedChain { items, each: FilterMapping(each), has_items: true, rest: empty() }
}

/// `first.chain(rest)`, which folds in two loops.
#[inline(always)]
pub fn inlined_pair<I: Iterator, T, E, R: IntoIterator<Item = T>>(
    first: InlinedChain<I, E, Empty<T>>,
    rest: R,
) -> InlinedChain<I, E, R::IntoIter> {
    let InlinedChain { items, each, has_items, .. } = first;
    InlinedChain { items, each, has_items, rest: rest.into_iter() }
}

pub struct InlinedChain<I, E, R> {
    items: I,
    each: E,
    /// False once `items` has ended, after which it must not be asked again.
    has_items: bool,
    rest: R,
}

impl<I: Iterator, T, E: Stage<I::Item, Out = T>, R: Iterator<Item = T>> Iterator
    for InlinedChain<I, E, R>
{
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.has_items {
            let Some(item) = self.items.next() else { break };
            if let Some(item) = self.each.apply(item) {
                return Some(item);
            }
        }
        self.has_items = false;
        self.rest.next()
    }

    /// A user's `Sum` may ask.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), rest) = (self.items.size_hint(), self.rest.size_hint());
        if !self.has_items {
            return rest;
        }
        let least = rest.0.saturating_add(if E::KEEPS_ALL { least } else { 0 });
        (least, most.zip(rest.1).and_then(|(most, more)| most.checked_add(more)))
    }

    #[inline(always)]
    fn fold<B, F: FnMut(B, T) -> B>(mut self, mut folded: B, mut combine: F) -> B {
        if self.has_items {
            for item in self.items {
                if let Some(item) = self.each.apply(item) {
                    folded = combine(folded, item);
                }
            }
        }
        self.rest.fold(folded, combine)
    }
}

/// These hide `Iterator`'s methods, which are not always inlined.
impl<I: Iterator, T, E: Stage<I::Item, Out = T>, R: Iterator<Item = T>> InlinedChain<I, E, R> {
    /// With one call of `each`, that is inlined and the first round peeled.
    #[inline(always)]
    pub fn reduce<F: FnMut(T, T) -> T>(self, mut combine: F) -> Option<T> {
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
    pub fn min(self) -> Option<T>
    where
        T: Ord,
    {
        self.reduce(|least, item| if least.cmp(&item).is_gt() { item } else { least })
    }

    /// The last of the greatest items.
    #[inline(always)]
    pub fn max(self) -> Option<T>
    where
        T: Ord,
    {
        self.reduce(|most, item| if most.cmp(&item).is_gt() { most } else { item })
    }

    #[inline(always)]
    pub fn min_by<F: FnMut(&T, &T) -> Ordering>(self, mut compare: F) -> Option<T> {
        self.reduce(|least, item| min_by(least, item, &mut compare))
    }

    #[inline(always)]
    pub fn max_by<F: FnMut(&T, &T) -> Ordering>(self, mut compare: F) -> Option<T> {
        self.reduce(|most, item| max_by(most, item, &mut compare))
    }

    #[inline(always)]
    pub fn min_by_key<B: Ord, F: FnMut(&T) -> B>(self, key: F) -> Option<T> {
        Some(self.keyed(key).min_by(|a, b| a.0.cmp(&b.0))?.1)
    }

    #[inline(always)]
    pub fn max_by_key<B: Ord, F: FnMut(&T) -> B>(self, key: F) -> Option<T> {
        Some(self.keyed(key).max_by(|a, b| a.0.cmp(&b.0))?.1)
    }

    #[inline(always)]
    #[allow(clippy::type_complexity)]
    fn keyed<B>(
        self,
        mut key: impl FnMut(&T) -> B,
    ) -> InlinedChain<Self, Mapping<impl FnMut(T) -> (B, T)>, Empty<(B, T)>> {
        inlined_map(
            self,
            #[inline(always)]
            move |item| (key(&item), item),
        )
    }

    #[inline(always)]
    pub fn any<F: FnMut(T) -> bool>(&mut self, mut test: F) -> bool {
        #[allow(clippy::while_let_on_iterator)] // The `next` of `&mut Self` is not always inlined.
        while let Some(item) = self.next() {
            if test(item) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn all<F: FnMut(T) -> bool>(&mut self, mut test: F) -> bool {
        !self.any(
            #[inline(always)]
            |item| !test(item),
        )
    }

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
