//! The terms of a range that grows, in a tree by their values.
//!
//! A term takes far longer to add than a plain chain takes over it. So each range earns *credit* for its length, and
//! the tree grows, or starts anew, only when that pays for it. Ranges in any order then cost little more than their plain chains.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cell::Cell;

use super::value_tree::{ValueRange, ValueTree};

/// The plain terms that pay for one in the tree.
pub(crate) const TERM_PRICE: usize = 128;

/// What a range is taken to cost, for the share of the checks. Their filters are hard to predict, and so slow.
pub(crate) const COUNTED_TERMS: usize = 32;

/// A sample input goes by the tree, so that the check sees it.
pub(crate) const FIRST_CREDIT: usize = 256 * TERM_PRICE;

/// Takes a filter's value out of its closure, while terms are gathered.
pub struct Sieve<V> {
    is_open: Cell<bool>,
    caught: Cell<Option<V>>,
}

impl<V> Sieve<V> {
    #[inline(always)]
    pub fn shut() -> Self {
        Sieve { is_open: Cell::new(false), caught: Cell::new(None) }
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.is_open.get()
    }

    /// Lets the term through.
    #[inline(always)]
    pub fn catch(&self, value: V) -> bool {
        self.caught.set(Some(value));
        true
    }

    #[inline(always)]
    pub(crate) fn sift<T>(&self, term: impl FnOnce() -> Option<T>) -> Option<(V, T)> {
        self.is_open.set(true);
        let term = term();
        self.is_open.set(false);
        self.caught.take().zip(term)
    }
}

/// One side of a comparison. `(&&OneSide(&side)).__operand()` is a copy of it, or of what it refers to, which then borrows no item.
/// A method call on the side itself would also look through a `Deref`, to a type that may have another order.
pub struct OneSide<'a, T: ?Sized>(pub &'a T);

pub trait Operand<V> {
    fn __operand(&self) -> V;
}

impl<V: Clone> Operand<V> for &OneSide<'_, &V> {
    #[inline(always)]
    fn __operand(&self) -> V {
        V::clone(self.0)
    }
}

impl<V: Clone> Operand<V> for OneSide<'_, V> {
    #[inline(always)]
    fn __operand(&self) -> V {
        V::clone(self.0)
    }
}

/// A range of `k`: its first, and how many.
pub(crate) type ChainRange<K> = (K, usize);

pub(crate) struct Growing<K, V, P> {
    /// The `k` whose terms it has. `None` while one is added, which may panic.
    held: Option<ChainRange<K>>,
    tree: ValueTree<V, P>,
    /// For tracing: the first best `k` of each question so far. Their ranges never shrink.
    winners: Vec<(ChainRange<K>, ValueRange<V>, Option<K>)>,
}

impl<K: Copy + PartialEq, V: Ord + Clone, P: Clone> Growing<K, V, P> {
    pub(crate) fn from_nothing() -> Self {
        Growing { held: None, tree: ValueTree::of_no_terms(), winners: Vec::new() }
    }

    /// Takes in the terms of `wanted`, unless `credit` falls short. `gap` and `plus` are the arithmetic of `k`.
    #[inline(always)]
    pub(crate) fn grow_to(
        &mut self,
        (wanted, credit): (ChainRange<K>, &Cell<usize>),
        (gap, plus): (impl Fn(K, K) -> usize, impl Fn(K, usize) -> K),
        term: impl Fn(K) -> Option<(V, P)>,
        join: &impl Fn(P, P) -> P,
    ) -> bool {
        let (first, count) = wanted;
        let held = self.held.map(|(own, count)| (gap(own, first), count));
        let held = held.filter(|&(before, own)| before.saturating_add(own) <= count);
        let (mut before, mut own) = held.unwrap_or((0, 0));
        credit.set(credit.get().saturating_add(count));
        let Some(left) = credit.get().checked_sub((count - own).saturating_mul(TERM_PRICE)) else {
            return false;
        };
        credit.set(left);
        if held.is_none() {
            *self = Self::from_nothing();
        }
        while own < count {
            let place = if before > 0 { before - 1 } else { own };
            // A term that a sweep cannot have yet unwinds, and the tree stays as it is.
            if let Some((value, term)) = term(plus(first, place)) {
                self.held = None;
                self.tree.add_term(value, term, join);
            }
            (before, own) = (before.saturating_sub(1), own + 1);
            self.held = Some((plus(first, before), own));
        }
        true
    }

    /// The fold of the terms that the filter lets through. A `winner` is kept for tracing.
    #[inline(always)]
    pub(crate) fn fold_passing(
        &mut self,
        range: impl FnOnce() -> ValueRange<V>,
        join: &impl Fn(P, P) -> P,
        winner: Option<impl FnOnce(&P) -> Option<K>>,
    ) -> Option<P> {
        let range = self.tree.has_terms().then(range)?;
        let whole = self.tree.fold_within(&range, join);
        if let (Some(held), Some(winner)) = (self.held, winner) {
            self.winners.push((held, range, whole.as_ref().and_then(winner)));
        }
        whole
    }

    /// The winner that was kept for this question, if any was.
    #[allow(clippy::option_option)]
    pub(crate) fn kept_winner(
        &self,
        asked: ChainRange<K>,
        range: impl FnOnce() -> ValueRange<V>,
    ) -> Option<Option<K>> {
        let from = self.winners.partition_point(|kept| kept.0.1 < asked.1);
        let mut same = self.winners[from..].iter().take_while(|kept| kept.0 == asked).peekable();
        let range = same.peek().map(|_| range())?;
        same.find(|kept| kept.1 == range).map(|kept| kept.2)
    }
}

/// The best of some terms; its `k`; and for tracing, the first `k` whose term is as good. Either `k` may be `()` where it is not needed.
pub(crate) type Contender<T, X, W> = (T, X, W);

/// Of equals, `min` takes the first and `max` the last. Their `k` tell which that is, in whatever order they are joined.
#[inline(always)]
#[allow(clippy::needless_bitwise_bool)] // Branches here could not be predicted.
pub(crate) fn better_of<T: Ord, X: Ord, W: Ord, const MAX: bool>(
    a: Contender<T, X, W>,
    b: Contender<T, X, W>,
) -> Contender<T, X, W> {
    let (is_better, is_tied) = (if MAX { a.0 > b.0 } else { a.0 < b.0 }, a.0.cmp(&b.0).is_eq());
    let first = if is_better | (is_tied & (a.2 < b.2)) { a.2 } else { b.2 };
    if is_better | (is_tied & ((a.1 > b.1) == MAX)) { (a.0, a.1, first) } else { (b.0, b.1, first) }
}
