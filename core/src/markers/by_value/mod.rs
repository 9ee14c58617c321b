//! `range_query!` with a filter by value: one that compares an expression of `k` with bounds that differ by state.
//!
//! The chain stays whole, so that it can run plainly. A [`Sieve`] in its filter lets every term through to be gathered.

pub(crate) mod growing;
pub(crate) mod value_tree;

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use self::growing::{
    COUNTED_TERMS, Contender, FIRST_CREDIT, Growing, Sieve, TERM_PRICE, better_of,
};
use self::value_tree::ValueRange;
use super::checks::Scrutiny;
use super::exact::Exact;
use super::key_copy::KeyCopy;
use super::per_group::PerGroup;
use super::range_query::Sharing;
use super::reducers::{Extreme, Reducer};
use super::sampler::{Rigour, Sampler};
use super::terms::{Answered, MarkedChain};
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::notes::{Topic, note};
use crate::site::{Origin, Site};
use crate::table::recur::inlined;
use crate::type_probe::TypeOf;

/// A note is due once plain chains have had so many more terms than the ranges that a tree has answered.
const MANY_PLAIN_TERMS: usize = 1 << 20;

/// A range that grows by one has paid for its tree at this length. A shorter one is better off plain, and needs no note.
const SHORTEST_NOTED: usize = 2 * TERM_PRICE;

#[diagnostic::on_unimplemented(
    message = "`range_query!` sorts the values that a `filter` compares with the key, so `{Self}` must be `Ord + Clone`",
    label = "derive them; for floats, compare ranks in their sorted order, or `to_bits()` if none is negative"
)]
pub trait Sortable: Ord + Clone {}

#[diagnostic::do_not_recommend]
impl<T: Ord + Clone> Sortable for T {}

/// Gives a value that is not `Sortable` our error. rustc then drops those for `Ord`, as they have the same place.
#[inline(always)]
pub fn sortable<V: Sortable>(value: V) -> V {
    value
}

/// What one marker remembers: a tree for each group of states, as in [`SharedFolds`](super::range_query::SharedFolds).
pub struct ValueFolds<G: Identity, K, V, P> {
    /// Borrowed while terms run.
    trees: RefCell<PerGroup<G, Growing<K, V, P>>>,
    credit: Cell<usize>,
    /// See [`MANY_PLAIN_TERMS`].
    plain_terms: Cell<usize>,
    sampler: Sampler,
}

impl<G: Identity, K: Discrete, V: Ord + Clone, P: Clone> PerGroup<G, Growing<K, V, P>> {
    #[inline(always)]
    fn tree_of(&mut self, group: &G::Key) -> &mut Growing<K, V, P> {
        let place = self.place_of(group, Growing::from_nothing);
        &mut self.items[place]
    }
}

impl<G: Identity, K, V, P> ValueFolds<G, K, V, P> {
    pub fn unshared() -> Self {
        let (trees, credit) = (RefCell::new(PerGroup::in_layer(0)), Cell::new(FIRST_CREDIT));
        ValueFolds {
            trees,
            credit,
            plain_terms: Cell::new(0),
            sampler: Sampler::with(Rigour::Usual),
        }
    }

    #[inline(always)]
    pub fn scrutiny(&self) -> Scrutiny<'_> {
        self.sampler.scrutiny()
    }

    #[inline(never)]
    fn count_plain_terms(&self, origin: &'static Origin, terms: usize) {
        self.plain_terms.set(self.plain_terms.get().saturating_add(terms));
        if self.plain_terms.get() > MANY_PLAIN_TERMS {
            self.plain_terms.set(0);
            note(origin, Topic::PlainFilter, &|| {
                format!(
                    "in {}, the range of a `range_query!` with a filter by value does not grow with the sweep, so it runs as its plain chain; \
                     make it a prefix or a suffix, on the side that the calls go to, with the key in the range itself, as in `0..n - i`",
                    origin.name
                )
            });
        }
    }
}

impl<G: Identity, K: Discrete, V: Ord + Clone, P: Clone> ValueFolds<G, K, V, P> {
    /// The first best `k` of a chain, if a sweep has kept that.
    #[allow(clippy::option_option)]
    pub(super) fn kept_winner(
        &self,
        group: &G::Key,
        asked: (K, usize),
        range: impl FnOnce() -> ValueRange<V>,
    ) -> Option<Option<K>> {
        self.trees.try_borrow_mut().ok()?.tree_of(group).kept_winner(asked, range)
    }
}

/// What one state asks of its marker's [`ValueFolds`].
pub struct Question<'a, G: Identity, L: Identity, V, B> {
    pub site: Site<()>,
    pub group: &'a KeyCopy<G>,
    pub sharing: &'a Sharing<'a, L>,
    pub sieve: &'a Sieve<V>,
    /// Gives the filter's [`ValueRange`].
    pub bounds: B,
}

impl<K: Discrete, T, F: Fn(K) -> Option<T>, R: Reducer<T, Partial = P>, P: Clone>
    MarkedChain<K, F, R>
{
    #[inline(always)]
    pub fn by_value<G: Identity, L: Identity, V: Ord + Clone>(
        self,
        folds: &ValueFolds<G, K, V, P>,
        question: Question<'_, G, L, V, impl FnOnce() -> ValueRange<V>>,
    ) -> Answered<K, F, R, P> {
        let alone = |term, _| self.reducer.pushed(None, term);
        let join = |a, b| self.reducer.joined(a, b);
        let whole = self.in_tree(folds, question, (alone, join), None::<fn(&P) -> Option<K>>);
        let whole =
            if let Some(whole) = whole { self.with_first_value(whole) } else { self.plainly() };
        Answered { chain: self, whole }
    }

    /// The fold of the chain's terms, each made a `Q`; `None` if the plain chain is to run.
    #[inline(always)]
    #[allow(clippy::option_option)]
    fn in_tree<G: Identity, L: Identity, V: Ord + Clone, Q: Clone>(
        &self,
        folds: &ValueFolds<G, K, V, Q>,
        question: Question<'_, G, L, V, impl FnOnce() -> ValueRange<V>>,
        (alone, join): (impl Fn(T, K) -> Q, impl Fn(Q, Q) -> Q),
        winner: Option<impl FnOnce(&Q) -> Option<K>>,
    ) -> Option<Option<Q>> {
        let wanted = Some((self.terms.first, self.terms.count)).filter(|wanted| wanted.1 > 0)?;
        folds.sampler.count(COUNTED_TERMS.min(wanted.1));
        let trees = &mut *folds.trees.try_borrow_mut().ok()?;
        if let Sharing::InLayer(layer) = question.sharing {
            trees.enter_layer(L::tag(&layer.0));
        }
        let tree = trees.tree_of(&question.group.0);
        let term = inlined(
            #[inline(always)]
            |k| {
                question.sieve.sift(
                    #[inline(always)]
                    || Some(alone((self.terms.term)(k)?, k)),
                )
            },
        );
        if !tree.grow_to((wanted, &folds.credit), (K::gap, K::plus), term, &join) {
            if wanted.1 >= SHORTEST_NOTED {
                folds.count_plain_terms(question.site.origin, wanted.1);
            }
            return None;
        }
        folds.plain_terms.set(folds.plain_terms.get().saturating_sub(wanted.1));
        Some(tree.fold_passing(question.bounds, &join, winner))
    }
}

impl<K: Discrete, T: Ord + Clone, F: Fn(K) -> Option<T>, const MAX: bool>
    MarkedChain<K, F, Extreme<MAX>>
{
    /// [`MarkedChain::by_value`], with the plain chain's choice among equals.
    #[inline(always)]
    pub fn best_by_value<
        G: Identity,
        L: Identity,
        V: Ord + Clone,
        X: TieBreak<K>,
        W: TieBreak<K>,
    >(
        self,
        folds: &ValueFolds<G, K, V, Contender<T, X, W>>,
        question: Question<'_, G, L, V, impl FnOnce() -> ValueRange<V>>,
        _: (PhantomData<X>, PhantomData<W>),
    ) -> Answered<K, F, Extreme<MAX>, T> {
        let keeps_winners = size_of::<W>() > 0 && matches!(question.sharing, Sharing::Lasting);
        let winner = keeps_winners.then_some(|best: &Contender<T, X, W>| best.2.as_k());
        let operation = (|term, k| (term, X::of_k(k), W::of_k(k)), better_of::<T, X, W, MAX>);
        let whole = self.in_tree(folds, question, operation, winner);
        let whole = if let Some(best) = whole { best.map(|best| best.0) } else { self.plainly() };
        Answered { chain: self, whole }
    }

    #[allow(clippy::unused_self)]
    pub fn term_type(&self) -> TypeOf<(T, K)> {
        TypeOf::IT
    }
}

/// What a term of a `min` or a `max` carries to break ties: its `k`, or nothing.
pub trait TieBreak<K>: Ord + Copy {
    fn of_k(k: K) -> Self;
    fn as_k(self) -> Option<K>;
}

impl<K: Discrete> TieBreak<K> for K {
    #[inline(always)]
    fn of_k(k: K) -> K {
        k
    }

    #[inline(always)]
    fn as_k(self) -> Option<K> {
        Some(self)
    }
}

impl<K> TieBreak<K> for () {
    #[inline(always)]
    fn of_k(_: K) {}

    #[inline(always)]
    fn as_k(self) -> Option<K> {
        None
    }
}

/// `(&&chain.term_type()).__tie_break()` is nothing where equal terms are known to be alike, which halves a tree.
pub trait TieBreaking<X> {
    #[inline(always)]
    fn __tie_break(&self) -> PhantomData<X> {
        PhantomData
    }
}

impl<T: Exact, K> TieBreaking<()> for &TypeOf<(T, K)> {}

impl<T, K> TieBreaking<K> for TypeOf<(T, K)> {}
