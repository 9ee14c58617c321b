//! One function in a solve: what a call does that its table cannot answer.

use std::mem::replace;

use super::graph::{Blind, Change, Graph, Member};
use super::open::OpenStates;
use super::rule::Rule;
use crate::error::{CYCLE, FailureKind};
use crate::frames::{Caller, Describe, Frame};
use crate::notes::{Topic, note};
use crate::pages::prefetch;
use crate::stack::with_room_to_drop;
use crate::table::claims::{Begun, Claims};

pub struct Solver<'a, 't, T: Claims, P, B> {
    pub(super) graph: &'a Graph,
    pub(super) open: &'a OpenStates<'t, T>,
    pub(super) rule: P,
    /// Whether solutions are traced through its table.
    pub(super) is_traced: bool,
    pub(super) body: B,
}

/// What differs between a function that is alone and one in a group.
pub trait Body<'t, T: Claims, P: Rule<T::Key, T::Value>>: Sized {
    /// Its place among the members.
    fn number(&self) -> u16;
    fn node_of(&self, open: &OpenStates<'t, T>, entry: usize) -> u32;
    /// Is told that the next entry has this node.
    fn add_node(&self, _open: &OpenStates<'t, T>, _entry: usize, _node: u32) {}
    fn run_again(solver: &Solver<'_, 't, T, P, Self>, caller: Caller<'_>, key: T::Key) -> T::Value;
    fn run_blind(_solver: &Solver<'_, 't, T, P, Self>, _blind: Blind) -> Option<(usize, bool)> {
        None
    }
    /// [`Solver::leave`], with all the members.
    fn leave(solver: &Solver<'_, 't, T, P, Self>, at: (usize, u32), first: Option<u32>)
    -> T::Value;
    fn spend(&self, work: usize);
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, B: Body<'t, T, P>> Solver<'_, 't, T, P, B> {
    /// Runs `body` for a state that is new. Unless that reads an open state, this is all that a plain table does.
    #[inline(always)]
    pub(super) fn compute(
        &self,
        table: &'t T,
        begun: Begun<T::Claim<'t>, T::Value>,
        (caller, key): (Caller<'_>, T::Key),
        body: impl FnOnce(Caller<'_>, T::Key) -> T::Value,
    ) -> T::Value {
        let claim = match begun {
            Begun::Claimed(claim) => claim,
            Begun::Running => return self.meet(table, key),
            Begun::Done(value) => return value,
        };
        let mark = self.graph.mark();
        let value = body(Some(&table.frame(&claim, caller)), key);
        if self.graph.mark() != mark {
            return self.stay_open(table, claim, mark, value);
        }
        table.fill(claim, caller, value.clone());
        value
    }

    /// A call to a state that is open, or running.
    #[inline(never)]
    fn meet(&self, table: &'t T, key: T::Key) -> T::Value {
        let entry = self.open.find(table, &key).unwrap_or_else(|| self.add(table, key, true));
        self.graph.read(self.body.node_of(self.open, entry));
        self.open.value(entry)
    }

    fn add(&self, table: &'t T, key: T::Key, was_met: bool) -> usize {
        let start = self.rule.start(&key);
        let entry = self.open.add(table, key, start);
        self.body.add_node(self.open, entry, self.graph.add(self.body.number(), entry, was_met));
        entry
    }

    /// Ends the first run of a state that is on a cycle.
    #[cold]
    #[inline(never)]
    fn stay_open(
        &self,
        table: &'t T,
        claim: T::Claim<'t>,
        mark: usize,
        value: T::Value,
    ) -> T::Value {
        let key = table.claimed_key(&claim);
        let entry = self.open.find(table, &key).unwrap_or_else(|| self.add(table, key, false));
        let (node, change) = (self.body.node_of(self.open, entry), self.update(entry, value));
        self.open.hold(entry, claim, self.graph.bytes());
        let first = self.graph.finish(node, mark, P::ITERATES.then_some(change));
        B::leave(self, (entry, node), first)
    }

    /// A value that is close enough is not taken, so a state always has what its readers are told of.
    #[inline(always)]
    fn update(&self, entry: usize, value: T::Value) -> Change {
        let change = self.rule.change(&self.open.entries.borrow()[entry].1, &value);
        if change != Change::Same {
            let _old = replace(&mut self.open.entries.borrow_mut()[entry].1, value);
        }
        change
    }

    /// Returns a state's value to its caller. With the `first` node of its component, it settles that before.
    #[inline(always)]
    pub(super) fn leave<M: Member<Rank = P::Rank> + ?Sized>(
        &self,
        (entry, node): (usize, u32),
        first: Option<u32>,
        members: &[&M],
    ) -> T::Value {
        if let Some(first) = first {
            let states = self.graph.nodes.borrow().all.len() - first as usize;
            with_room_to_drop::<T::Value, _>(states, || P::settle(self.graph, members, first));
            self.open.table().ledger().has_cycles.set(true);
        }
        let value = self.open.value(entry);
        self.graph.leave(node, members);
        value
    }

    /// Runs an outermost call. A state that another solve is running looks like one of its own, but never ends.
    #[inline(always)]
    pub(super) fn outermost(&self, table: &T, call: impl FnOnce() -> T::Value) -> T::Value {
        let value = table.on_own_stack(call);
        if self.graph.mark() > 0 {
            let detail = "this call needs a state of a cycle that has not settled, which only recursive calls that the macro sees may read";
            table.site().raise(CYCLE, detail);
        }
        value
    }
}

impl<'t, T: Claims, P: Rule<T::Key, T::Value>, B: Body<'t, T, P>> Member
    for Solver<'_, 't, T, P, B>
{
    type Rank = P::Rank;

    #[inline(always)]
    fn run_again(&self, entry: usize) -> Change {
        let key = T::copy_key(&self.open.entries.borrow()[entry].0);
        let frame = Frame { caller: None, table: self.open, cell: entry };
        self.update(entry, B::run_again(self, Some(&frame), key))
    }

    fn run_blind(&self, blind: Blind) -> Option<(usize, bool)> {
        B::run_blind(self, blind)
    }

    #[inline(always)]
    fn will_read(&self, entry: u32) {
        prefetch(self.open.entries.borrow().as_ptr().wrapping_add(entry as usize).addr());
    }

    #[inline(always)]
    fn rank(&self, entry: usize) -> Option<P::Rank> {
        self.rule.rank(&self.open.entries.borrow()[entry].1)
    }

    #[inline]
    fn close_last(&self) {
        if self.is_traced
            && let Some((key, value)) = self.open.entries.borrow().last()
            && self.rule.is_same(&self.rule.start(key), value)
        {
            let table = self.open.table();
            table.ledger().stamps.add_leaf(table.cell_of(key));
        }
        self.open.close_last();
    }

    fn max_rounds(&self) -> Option<usize> {
        self.rule.max_rounds()
    }

    fn describe(&self, entry: usize, is_in_group: bool) -> String {
        let (keys, value) = (self.open.describe(entry), self.rule.show(&self.open.value(entry)));
        let keys = if is_in_group || keys.is_empty() {
            format!("{}({keys})", self.open.function())
        } else {
            keys
        };
        format!("{keys} is {value}")
    }

    #[inline(always)]
    fn spend(&self, work: usize) {
        self.body.spend(work);
    }

    fn note_long_solve(&self, text: &dyn Fn() -> String) {
        let origin = self.open.table().site().origin;
        note(origin, Topic::ManyRounds, &|| {
            format!(
                "no fixpoint in {}? {}; `max_rounds` or `until` would end it sooner",
                origin.name,
                text()
            )
        });
    }

    fn fail_to_settle(&self, detail: &str) -> ! {
        self.open.table().site().raise((FailureKind::NoFixpoint, "no fixpoint"), detail)
    }
}
