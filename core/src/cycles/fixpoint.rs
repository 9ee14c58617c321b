//! The rule of `fixpoint`, and what rustc must find out for it about the type of the results.

use std::any::type_name;
use std::fmt::Debug;
use std::marker::PhantomData;

use super::best_first::settle;
use super::graph::{Change, Graph, Member};
use super::rule::Rule;

/// A function's results `V`, in a solve whose entry has results `E`. A method call on `&&&Results` takes the impl with the
/// most references whose bounds hold.
pub struct Results<V, E>(PhantomData<fn() -> (V, E)>);

pub fn results<V, E>() -> Results<V, E> {
    Results(PhantomData)
}

/// Which way a change goes, and a result's rank `R`.
pub struct Ranking<V, R>(fn(&V, &V) -> Change, fn(&V) -> Option<R>);

/// For a function of a group whose results cannot be compared with the others'.
pub fn unranked<V, R>() -> Ranking<V, R> {
    Ranking(|_, _| Change::Other, |_| None)
}

pub trait MayBeOrdered<V> {
    type Rank;

    fn __ranking(&self) -> Ranking<V, Self::Rank>;
}

impl<V: PartialOrd + Clone> MayBeOrdered<V> for &&Results<V, V> {
    type Rank = V;

    fn __ranking(&self) -> Ranking<V, V> {
        Ranking(
            |old, new| if old < new { Change::Rise } else { Change::Fall },
            |value| Some(value.clone()),
        )
    }
}

impl<V, E: PartialOrd + Clone> MayBeOrdered<V> for &Results<V, E> {
    type Rank = E;

    fn __ranking(&self) -> Ranking<V, E> {
        unranked()
    }
}

impl<V, E> MayBeOrdered<V> for Results<V, E> {
    type Rank = ();

    fn __ranking(&self) -> Ranking<V, ()> {
        unranked()
    }
}

type Text<V> = fn(&V) -> String;

/// Only its text tells `(NaN, 1)` from `(NaN, 2)`.
pub trait MayBeDebug<V> {
    fn __text(&self) -> fn(&V) -> String;
}

impl<V: Debug, E> MayBeDebug<V> for &Results<V, E> {
    fn __text(&self) -> fn(&V) -> String {
        |value| format!("{value:?}")
    }
}

impl<V, E> MayBeDebug<V> for Results<V, E> {
    fn __text(&self) -> fn(&V) -> String {
        |_| "_".into()
    }
}

/// Two that have no text count as different, as a solve that fails is better than one that ends too soon.
#[cold]
fn have_one_text<V>(text: Text<V>, a: &V, b: &V) -> bool {
    matches!(type_name::<V>(), "f32" | "f64") || text(a) == text(b) && text(a) != "_"
}

/// When two results count as the same.
pub trait Closeness<V> {
    const IS_APPROXIMATE: bool = false;

    fn is_close(&self, _old: &V, _new: &V) -> bool {
        false
    }
}

impl<V> Closeness<V> for () {}

pub struct Until<U>(U);

pub fn until<V, U: Fn(&V, &V) -> bool>(is_close: U) -> Until<U> {
    Until(is_close)
}

impl<V, U: Fn(&V, &V) -> bool> Closeness<V> for Until<U> {
    const IS_APPROXIMATE: bool = true;

    #[inline(always)]
    fn is_close(&self, old: &V, new: &V) -> bool {
        self.0(old, new)
    }
}

pub struct Fixpoint<V, R, S, U> {
    start: S,
    until: U,
    max_rounds: Option<usize>,
    ranking: Ranking<V, R>,
    text: Text<V>,
}

#[inline(always)]
pub fn fixpoint<K, V, R, S: Fn(&K) -> V, U: Closeness<V>>(
    start: S,
    until: U,
    max_rounds: Option<usize>,
    (ranking, text): (Ranking<V, R>, Text<V>),
) -> Fixpoint<V, R, S, U> {
    Fixpoint { start, until, max_rounds, ranking, text }
}

impl<K, V: PartialEq, R: PartialOrd, S: Fn(&K) -> V, U: Closeness<V>> Rule<K, V>
    for Fixpoint<V, R, S, U>
{
    type Rank = R;
    const ITERATES: bool = true;
    const IS_APPROXIMATE: bool = U::IS_APPROXIMATE;

    #[inline]
    fn start(&self, key: &K) -> V {
        (self.start)(key)
    }

    #[inline(always)]
    #[allow(clippy::eq_op)]
    fn is_same(&self, old: &V, new: &V) -> bool {
        let are_nan = || old != old && new != new && have_one_text(self.text, old, new);
        // Whether close results are equal too is hard to predict.
        self.until.is_close(old, new) || old == new || are_nan()
    }

    #[inline(always)]
    fn change(&self, old: &V, new: &V) -> Change {
        if self.is_same(old, new) { Change::Same } else { self.ranking.0(old, new) }
    }

    #[inline(always)]
    fn rank(&self, value: &V) -> Option<R> {
        self.ranking.1(value)
    }

    fn max_rounds(&self) -> Option<usize> {
        self.max_rounds
    }

    fn show(&self, value: &V) -> String {
        (self.text)(value).chars().take(120).collect()
    }

    fn settle<M: Member<Rank = R> + ?Sized>(graph: &Graph, members: &[&M], first: u32) {
        settle(graph, members, first);
    }
}
