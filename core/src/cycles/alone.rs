//! A solve with one table, whose body is tied to itself as in `table/recur.rs`.
//!
//! With `fixpoint` the body is compiled three times, so that neither first runs nor later ones pay for the others.

use super::blind::{BlindCalls, BlindRounds};
use super::graph::{Blind, Graph};
use super::open::OpenStates;
use super::rule::Rule;
use super::solver::{Body, Solver};
use crate::frames::Caller;
use crate::pace::Pace;
use crate::query::Query;
use crate::stack::is_low;
use crate::table::View;
use crate::table::claims::{Begun, Claims};
use crate::table::recur::{Bases, Miss, NoBases, Recur, miss_on_next_segment};

/// An outermost call.
#[inline]
pub fn solve_cycles<T: Claims, P: Rule<T::Key, T::Value>, F, G, H>(
    table: &T,
    key: T::Key,
    rule: P,
    (first, again, blind): (F, G, H),
) -> T::Value
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
    G: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
    H: Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let bodies = (first, again, blind);
    table.find(&key).unwrap_or_else(|hint| solve(table, (hint, key), (rule, false), bodies, ()))
}

/// A query to a table that outlives it.
#[inline]
pub fn solve_kept_cycles<T: Claims, P: Rule<T::Key, T::Value>, F, G, H>(
    table: &T,
    query: Query<'_, T::Key, T::Value>,
    (rule, is_traced): (P, bool),
    (first, again, blind): (F, G, H),
) -> Option<T::Value>
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
    G: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
    H: Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    let (pace, bodies) = (query.top_down_pace(), (first, again, blind));
    query.solving(|key| {
        let solve = |hint, key| solve(table, (hint, key), (rule, is_traced), bodies, &pace);
        table.find(&key).unwrap_or_else(|hint| solve(hint, key))
    })
}

#[inline(never)]
fn solve<T: Claims, P: Rule<T::Key, T::Value>, F: Bodies<T>, W: Paced>(
    table: &T,
    (hint, key): (usize, T::Key),
    (rule, is_traced): (P, bool),
    bodies: F,
    pace: W,
) -> T::Value {
    let (graph, open) = (&Graph::default(), &OpenStates::default());
    let body = Alone { table, view: table.view(), bodies, pace };
    let solver = Solver { graph, open, rule, is_traced, body };
    solver.outermost(table, || solver.miss(hint, None, key))
}

/// The copies of a body.
trait Bodies<T: Claims> {
    fn first(&self) -> &impl Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value;
    fn again(&self) -> &impl Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value;
    fn blind(&self) -> &impl Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value;
}

impl<T: Claims, F, G, H> Bodies<T> for (F, G, H)
where
    F: Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value,
    G: Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value,
    H: Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value,
{
    #[inline(always)]
    fn first(&self) -> &impl Fn(Recur<'_, T>, Caller<'_>, T::Key) -> T::Value {
        &self.0
    }

    #[inline(always)]
    fn again(&self) -> &impl Fn(Calls<'_, '_, T>, Caller<'_>, T::Key) -> T::Value {
        &self.1
    }

    #[inline(always)]
    fn blind(&self) -> &impl Fn(BlindCalls<'_, T>, Caller<'_>, T::Key) -> T::Value {
        &self.2
    }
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

/// What a body that runs again makes its recursive calls through.
pub struct Calls<'a, 't, T: Claims, B = NoBases> {
    recur: Recur<'a, T, B>,
    graph: &'a Graph,
    open: &'a OpenStates<'t, T>,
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
        match self.graph.as_before(|_, node| self.open.value_if(node, &key)) {
            Some(value) => value,
            None => self.call_unexpectedly(caller, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn call_unexpectedly(self, caller: Caller<'_>, key: T::Key) -> T::Value {
        self.graph.unexpected(|| self.recur.call(caller, key))
    }

    #[inline(always)]
    pub fn with_bases<F: Fn(&T::Key) -> Option<T::Value>>(self, bases: F) -> Calls<'a, 't, T, F> {
        Calls { recur: self.recur.with_bases(bases), graph: self.graph, open: self.open }
    }
}

struct Alone<'t, T: Claims, F, W> {
    table: &'t T,
    view: View<'t, T>,
    bodies: F,
    pace: W,
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F: Bodies<T>, W: Paced> Miss<T::Key, T::Value>
    for Solver<'_, 't, T, P, Alone<'t, T, F, W>>
{
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn miss(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        if self.open.has_met_any() {
            crate::facts::rarely();
            if let Some(value) = self.read_if_seated(self.body.table, &key) {
                return value;
            }
        }
        self.first_run(hint, caller, key)
    }
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F: Bodies<T>, W: Paced>
    Solver<'_, 't, T, P, Alone<'t, T, F, W>>
{
    /// Saves most reads of open states the way through the table.
    #[inline(never)]
    fn read_if_seated(&self, table: &T, key: &T::Key) -> Option<T::Value> {
        let entry = self.open.guess(table, key)?;
        let value = self.open.value_if(entry, key)?;
        self.graph.read(entry as u32);
        Some(value)
    }

    #[inline(never)]
    fn first_run(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        if is_low() {
            return miss_on_next_segment(self.body.table, self, hint, caller, key);
        }
        self.body.pace.spend(1);
        let value = match T::claim_cell(&self.body.view, &key) {
            Some(claim) => self.run_begun(Begun::Claimed(claim), caller, key),
            None if T::HAS_ARRAY => self.run_elsewhere(hint, caller, key),
            None => self.run_begun(self.body.table.begin(hint, caller, &key), caller, key),
        };
        self.body.pace.spend(1);
        value
    }

    #[inline(never)]
    fn run_elsewhere(&self, hint: usize, caller: Caller<'_>, key: T::Key) -> T::Value {
        self.run_begun(self.body.table.begin(hint, caller, &key), caller, key)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_begun(
        &self,
        begun: Begun<T::Claim<'t>, T::Value>,
        caller: Caller<'_>,
        key: T::Key,
    ) -> T::Value {
        let Alone { table, view, bodies, .. } = &self.body;
        self.compute(
            table,
            begun,
            (caller, key),
            #[inline(always)]
            |caller, key| bodies.first()(Recur::new(view, self), caller, key),
        )
    }
}

/// Each entry has the number of its node.
impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F: Bodies<T>, W: Paced> Body<'t, T, P>
    for Alone<'t, T, F, W>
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
        let (recur, Solver { graph, open, body, .. }) =
            (Recur::new(&solver.body.view, solver), solver);
        body.bodies.again()(Calls { recur, graph, open }, caller, key)
    }

    fn run_blind(solver: &Solver<'_, 't, T, P, Self>, blind: Blind) -> Option<(usize, bool)> {
        let (recur, Solver { graph, open, rule, body, .. }) =
            (Recur::new(&solver.body.view, solver), solver);
        let rounds = BlindRounds { graph, open, rule, recur, spend: &|work| body.pace.spend(work) };
        graph.unexpected(|| rounds.run(blind, body.bodies.blind()))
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
