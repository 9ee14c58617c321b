//! Keeps `(a..b).map(..).min()` inside a sweep's loop.
//!
//! The standard `min`, `max` and `fold` end in a function that is often compiled apart, and so
//! for the baseline instructions and with none of the sweep's checks folded: five times slower on
//! intervals. Sweeps call these instead, which give the same results and are always inlined.

pub struct Looped<I>(pub I);

impl<I: Iterator> Looped<I> {
    #[inline(always)]
    pub fn fold<B, F: FnMut(B, I::Item) -> B>(self, mut folded: B, mut step: F) -> B {
        for item in self.0 {
            folded = step(folded, item);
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

    /// `reduce`, with one call of `next`: a second would keep the body's closure from being inlined.
    #[inline(always)]
    fn pick(self, better: impl Fn(I::Item, I::Item) -> I::Item) -> Option<I::Item> {
        self.fold(None, |best, item| match best {
            Some(best) => Some(better(best, item)),
            None => Some(item),
        })
    }
}
