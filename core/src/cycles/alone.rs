//! A solve with one table, whose body is tied to itself as in `table/recur.rs`.

use super::graph::Graph;
use super::open::OpenStates;
use super::rule::Rule;
use super::solver::{Body, Solver};
use crate::frames::Caller;
use crate::pace::Pace;
use crate::query::Query;
use crate::stack::is_low;
use crate::table::View;
use crate::table::claims::Claims;
use crate::table::recur::{Bases, Miss, NoBases, Recur, miss_on_next_segment};

/// An outermost call.
#[inline]
pub fn solve_cycles<T: Claims, P: Rule<T::Key, T::Value>, F>(
    table: &T,
    key: T::Key,
    rule: P,
    body: F,
) -> T::Value
where
    F: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
{
    table.find(&key).unwrap_or_else(|hint| solve(table, (hint, key), (rule, false), body, ()))
}

/// A query to a table that outlives it.
#[inline]
pub fn solve_kept_cycles<T: Claims, P: Rule<T::Key, T::Value>, F>(
    table: &T,
    query: &Query<'_, T::Key, T::Value>,
    key: T::Key,
    (rule, is_traced): (P, bool),
    body: F,
) -> Option<T::Value>
where
    F: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
{
    query.solving(|| {
        let pace = query.members_pace();
        table
            .find(&key)
            .unwrap_or_else(|hint| solve(table, (hint, key), (rule, is_traced), body, &pace))
    })
}

#[inline(never)]
fn solve<T: Claims, P: Rule<T::Key, T::Value>, F, W: Paced>(
    table: &T,
    (hint, key): (usize, T::Key),
    (rule, is_traced): (P, bool),
    body: F,
    pace: W,
) -> T::Value
where
    F: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let (graph, open) = (&Graph::default(), &OpenStates::default());
    let body = Alone { table, view: table.view(), body, pace };
    let solver = Solver { graph, open, rule, is_traced, body };
    solver.outermost(table, || solver.miss(hint, None, key))
}

/// Counts work for a watcher, where there may be one.
pub trait Paced {
    #[inline(always)]
    fn spend(&self, _work: usize) {}
}

impl Paced for () {}

impl Paced for &Pace<'_> {
    #[inline(always)]
    fn spend(&self, work: usize) {
        Pace::spend(self, work);
    }
}

/// What a body makes its recursive calls through. The body is inlined twice, so a first run pays nothing for the later ones.
pub struct Calls<'a, 't, T: Claims, B = NoBases> {
    recur: Recur<'a, T, B>,
    again: Option<(&'a Graph, &'a OpenStates<'t, T>)>,
}

impl<T: Claims, B: Copy> Clone for Calls<'_, '_, T, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Claims, B: Copy> Copy for Calls<'_, '_, T, B> {}

impl<'a, 't, T: Claims, B: Bases<T::Key, T::Value>> Calls<'a, 't, T, B> {
    #[inline(always)]
    pub fn call(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        if self.again.is_some() {
            self.call_again(caller, key)
        } else {
            self.recur.call(caller, key)
        }
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn call_again(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        let Some((graph, open)) = self.again else { unreachable!() };
        match graph.as_before(|_, node| open.value_if(node, &key)) {
            Some(value) => value,
            None => self.call_unexpectedly(graph, caller, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn call_unexpectedly(self, graph: &Graph, caller: Caller<'_>, key: T::Key) -> T::Value {
        graph.unexpected(|| self.recur.call(caller, key))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_bases<F: Fn(&T::Key) -> Option<T::Value>>(self, bases: F) -> Calls<'a, 't, T, F> {
        Calls { recur: self.recur.with_bases(bases), again: self.again }
    }
}

struct Alone<'t, T: Claims, F, W> {
    table: &'t T,
    view: View<'t, T>,
    body: F,
    pace: W,
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F, W: Paced> Miss<T::Key, T::Value>
    for Solver<'_, 't, T, P, Alone<'t, T, F, W>>
where
    F: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(never)]
    fn miss(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        let Alone { table, view, body, pace } = &self.body;
        if is_low() {
            return miss_on_next_segment(*table, self, hint, caller, key);
        }
        pace.spend(1);
        let value = self.compute(
            table,
            T::begin_in(view, hint, caller, &key),
            (caller, key),
            #[inline(always)]
            |caller, key| body(Calls { recur: Recur::new(view, self), again: None }, caller, key),
        );
        pace.spend(1);
        value
    }
}

/// Each entry has the number of its node.
impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F, W: Paced> Body<'t, T, P> for Alone<'t, T, F, W>
where
    F: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(always)]
    fn number(&self) -> u16 {
        0
    }

    #[inline(always)]
    fn node_of(&self, _: &OpenStates<'t, T>, entry: usize) -> u32 {
        entry as u32
    }

    #[inline(always)]
    fn run_again(solver: &Solver<'_, 't, T, P, Self>, caller: Caller<'_>, key: T::Key) -> T::Value {
        let (recur, again) =
            (Recur::new(&solver.body.view, solver), Some((solver.graph, solver.open)));
        (solver.body.body)(Calls { recur, again }, caller, key)
    }

    #[inline(always)]
    fn leave(
        solver: &Solver<'_, 't, T, P, Self>,
        at: (usize, u32),
        first: Option<u32>,
    ) -> T::Value {
        solver.leave(at, first, &[solver])
    }

    #[inline(always)]
    fn spend(&self, work: usize) {
        self.pace.spend(work);
    }
}
