//! A solve whose functions have a table each. They share a [`Graph`], and call each other through links.

use super::alone::Paced;
use super::graph::{Graph, Member};
use super::open::OpenStates;
use super::rule::Rule;
use super::solver::{Body, Solver};
use crate::frames::Caller;
use crate::group::{Link, with_room};
use crate::table::claims::{Begun, Claims};

type Members<'a, R> = &'a Link<'a, [&'a dyn Member<Rank = R>]>;

pub struct InGroup<'a, R, F, W> {
    members: Members<'a, R>,
    number: u16,
    body: F,
    pace: W,
}

/// The member with this `number`, whose keys are `K` and whose results are `V`.
#[inline(always)]
#[allow(clippy::type_complexity)]
pub fn in_group<'a, 't, K, V, T, P: Rule<K, V>, W: Paced, F: Fn(Caller<'_>, K) -> V>(
    (graph, members, pace): (&'a Graph, Members<'a, P::Rank>, W),
    (number, open): (u16, &'a OpenStates<'t, T>),
    rule: P,
    body: F,
) -> Solver<'a, 't, T, P, InGroup<'a, P::Rank, F, W>>
where
    T: Claims<Key = K, Value = V>,
{
    Solver { graph, open, rule, is_traced: false, body: InGroup { members, number, body, pace } }
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F, W: Paced>
    Solver<'_, 't, T, P, InGroup<'_, P::Rank, F, W>>
where
    F: Fn(Caller<'_>, T::Key) -> T::Value,
{
    #[inline(always)]
    pub fn call(&self, table: &'t T, caller: Caller<'_>, key: T::Key) -> T::Value {
        self.call_with(table, caller, key, &self.body.body)
    }

    /// A call whose `body` has an ignored argument with it.
    #[inline(always)]
    pub fn call_with(
        &self,
        table: &'t T,
        caller: Caller<'_>,
        key: T::Key,
        body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
    ) -> T::Value {
        let hint = match table.find(&key) {
            Ok(value) => return value,
            Err(hint) => hint,
        };
        let known = self.graph.as_before(|nodes, node| {
            let node = Some(&nodes.all[node]).filter(|node| node.member == self.body.number)?;
            self.open.value_if(node.entry as usize, &key)
        });
        known.unwrap_or_else(|| {
            let compute = || {
                self.body.pace.spend(1);
                let begun = table.begin(hint, caller, &key);
                let value =
                    self.graph.unexpected(|| self.compute(table, begun, (caller, key), body));
                self.body.pace.spend(1);
                value
            };
            match caller {
                None => self.outermost(table, compute),
                Some(_) => with_room(table.site(), caller, compute),
            }
        })
    }
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, F, W: Paced> Body<'t, T, P>
    for InGroup<'_, P::Rank, F, W>
where
    F: Fn(Caller<'_>, T::Key) -> T::Value,
{
    fn number(&self) -> u16 {
        self.number
    }

    #[inline]
    fn node_of(&self, open: &OpenStates<'t, T>, entry: usize) -> u32 {
        open.nodes.borrow()[entry]
    }

    #[inline]
    fn add_node(&self, open: &OpenStates<'t, T>, entry: usize, node: u32) {
        let mut nodes = open.nodes.borrow_mut();
        nodes.truncate(entry);
        nodes.push(node);
    }

    #[inline]
    fn run_again(solver: &Solver<'_, 't, T, P, Self>, caller: Caller<'_>, key: T::Key) -> T::Value {
        (solver.body.body)(caller, key)
    }

    fn leave(
        solver: &Solver<'_, 't, T, P, Self>,
        at: (usize, u32),
        first: Option<u32>,
    ) -> T::Value {
        solver.leave(at, first, solver.body.members.bound())
    }

    #[inline]
    fn spend(&self, work: usize) {
        self.pace.spend(work);
    }
}

/// A call of another member while a state is drawn. It has the result in `solved`, and runs once for the sake of its
/// own calls, which the table `seen` remembers.
pub fn revisit<T: Claims>(
    (seen, solved): (&T, Option<&T>),
    caller: Caller<'_>,
    key: T::Key,
    body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
) -> T::Value {
    let known = solved.and_then(|solved| match solved.find(&key) {
        Ok(value) => Some(value),
        Err(hint) => match solved.begin(hint, caller, &key) {
            Begun::Done(value) => Some(value),
            _ => None,
        },
    });
    let Some(value) = known else { return seen.call_with(caller, key, body) };
    if let Err(hint) = seen.find(&key)
        && let Begun::Claimed(claim) = seen.begin(hint, caller, &key)
    {
        seen.fill(claim, caller, value.clone());
        with_room(seen.site(), caller, || body(caller, key));
    }
    value
}
