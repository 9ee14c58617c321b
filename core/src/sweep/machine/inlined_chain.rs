//! Keeps `(a..b).map(..).min()` inside a sweep's loop.
//!
//! The standard `min`, `max` and `fold` end in a function that is often compiled apart, and so
//! for the baseline instructions and with none of the sweep's checks folded: five times slower on
//! intervals. Sweeps call these instead, which give the same results and are always inlined.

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

    /// The first of the least items.
    #[inline(always)]
    pub fn min(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.pick(|least, item| if least.cmp(&item).is_gt() { item } else { least })
    }

    /// The last of the greatest items.
    #[inline(always)]
    pub fn max(self) -> Option<I::Item>
    where
        I::Item: Ord,
    {
        self.pick(|most, item| if most.cmp(&item).is_gt() { most } else { item })
    }

    /// `reduce`. With one call of `next` the body's closure is inlined and the first round peeled;
    /// a filter's loop is not peeled, and does better with the first item taken beforehand.
    #[inline(always)]
    fn pick(mut self, better: impl Fn(I::Item, I::Item) -> I::Item) -> Option<I::Item> {
        if FILTERED {
            let first = self.0.next()?;
            return Some(self.fold(first, better));
        }
        self.fold(None, |best, item| match best {
            Some(best) => Some(better(best, item)),
            None => Some(item),
        })
    }
}
