//! `fixpoint` and `on_cycle`: one function's part in a solve, as in `core/src/cycles/solver.rs`.
//!
//! The table has an open state as running, and its value so far is an *entry* here.

use std::cell::{Cell, RefCell};
use std::mem::replace;

use crate::failure::fail;
use crate::graph::{Change, Graph, Member};
use crate::group::Link;
use crate::hash::Map;
use crate::pages::prefetch;
use crate::rule::Rule;
use crate::shape::Shape;
use crate::stack::{check_stack, on_large_stack};
use crate::table::{Recur, Table};
use crate::vacancy::{Vacancy, begin};

pub struct OpenStates<'t, S: Shape, V: Clone> {
	table: Cell<Option<&'t Table<S, V>>>,
	/// Each with its node, and whether its first run has ended.
	entries: RefCell<Vec<(S::Key, V, u32, bool)>>,
	/// The entries of the keys that have cells, and of the others. One that has gone is not removed.
	places: RefCell<(Vec<u32>, Map<S::Key, u32>)>,
}

impl<S: Shape, V: Clone> Default for OpenStates<'_, S, V> {
	fn default() -> Self {
		OpenStates { table: Cell::new(None), entries: RefCell::default(), places: RefCell::default() }
	}
}

impl<'t, S: Shape, V: Clone> OpenStates<'t, S, V> {
	pub fn table(&self) -> &'t Table<S, V> {
		self.table.get().unwrap()
	}
}

/// After a failure, they are forgotten.
impl<S: Shape, V: Clone> Drop for OpenStates<'_, S, V> {
	fn drop(&mut self) {
		self.entries.take().into_iter().filter(|entry| entry.3).for_each(|entry| self.table().finish(entry.0, None));
	}
}

type Members<'a, R> = &'a Link<'a, [&'a dyn Member<Rank = R>]>;

pub struct Solver<'a, 't, S: Shape, V: Clone, P, R, F> {
	graph: &'a Graph,
	members: Members<'a, R>,
	number: u16,
	open: &'a OpenStates<'t, S, V>,
	rule: P,
	/// Is told of each state that ends with its start.
	on_leaf: &'a dyn Fn(S::Key),
	body: F,
}

pub fn in_group<'a, 't, K, V: Clone, S: Shape<Key = K>, P: Rule<K, V, Rank = R>, R, F: Fn(K) -> V>(
	(graph, members): (&'a Graph, Members<'a, R>),
	(number, open): (u16, &'a OpenStates<'t, S, V>),
	rule: P,
	body: F,
) -> Solver<'a, 't, S, V, P, R, F> {
	Solver { graph, members, number, open, rule, on_leaf: &|_| (), body }
}

/// An outermost call of a function that is alone.
pub fn solve_cycles<S: Shape, V: Clone, P: Rule<S::Key, V>>(
	table: &Table<S, V>,
	key: S::Key,
	(rule, on_leaf): (P, &dyn Fn(S::Key)),
	body: impl Fn(&Recur<S, V>, S::Key) -> V,
) -> V {
	table.find(&key).unwrap_or_else(|| {
		let (graph, members, open, link) = (&Graph::default(), &Link::unbound(), &OpenStates::default(), Link::<dyn Fn(S::Key) -> V>::unbound());
		let solver = &Solver { on_leaf, ..in_group((graph, members), (0, open), rule, |key| body(&Recur(table, link.bound()), key)) };
		let (call, all) = (|key| solver.call(table, key), [solver as &dyn Member<Rank = _>]);
		link.bind(&call);
		members.bind(&all[..]);
		solver.solve(table, key)
	})
}

impl<'t, S: Shape, V: Clone, P: Rule<S::Key, V, Rank = R>, R: PartialOrd, F: Fn(S::Key) -> V> Solver<'_, 't, S, V, P, R, F> {
	pub fn solve(&self, table: &'t Table<S, V>, key: S::Key) -> V {
		table.find(&key).unwrap_or_else(|| self.settled(on_large_stack(table.max_stack, || self.call(table, key))))
	}

	/// Checks an outermost call. A state that another solve is running looks like one of its own, but never ends.
	pub fn settled(&self, value: V) -> V {
		if self.graph.mark() > 0 {
			fail(format!("cycle in {}: this call needs a state of a cycle that has not settled", self.open.table().name));
		}
		value
	}

	#[inline(always)]
	pub fn call(&self, table: &'t Table<S, V>, key: S::Key) -> V {
		self.call_with(table, key, &self.body)
	}

	#[inline(always)]
	pub fn call_with(&self, table: &'t Table<S, V>, key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
		let known = self.graph.as_before(|nodes, node| {
			let (node, entries) = (&nodes.all[node], self.open.entries.borrow());
			entries.get(node.entry as usize).filter(|entry| node.member == self.number && entry.0 == key).map(|entry| entry.1.clone())
		});
		known.or_else(|| table.find(&key)).unwrap_or_else(|| self.graph.unexpected(|| self.compute(table, key, body)))
	}

	#[inline(never)]
	fn compute(&self, table: &'t Table<S, V>, key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
		check_stack(table.name);
		self.open.table.set(Some(table));
		if !begin(table, &key) {
			let (entry, node) = self.entry_of(&key, true);
			self.graph.read(node);
			return self.open.entries.borrow()[entry].1.clone();
		}
		let (mark, mut vacancy) = (self.graph.mark(), Vacancy(table, Some(key.clone()), None));
		let value = body(key);
		if self.graph.mark() == mark { vacancy.2.insert(value).clone() } else { self.stay_open(vacancy, mark, value) }
	}

	/// A running state's entry and node, which are made if need be.
	fn entry_of(&self, key: &S::Key, was_met: bool) -> (usize, u32) {
		let (table, (seats, hashed)) = (self.open.table(), &mut *self.open.places.borrow_mut());
		let (cells, entries) = (table.cells.get().map_or(0, |cells| cells.0.len()), &mut *self.open.entries.borrow_mut());
		// A small cycle in a large table does not pay for them.
		if seats.len() < cells && entries.len() > cells / 256 {
			*seats = vec![0; cells];
			(0..).zip(&*entries).for_each(|(at, entry)| _ = table.shape.cell(&entry.0).map(|cell| seats[cell] = at));
		}
		let place = table.shape.cell(key).and_then(|cell| seats.get_mut(cell)).unwrap_or_else(|| hashed.entry(key.clone()).or_insert(0));
		if entries.get(*place as usize).map(|entry| &entry.0) != Some(key) {
			*place = entries.len() as u32;
			entries.push((key.clone(), self.rule.start(key), self.graph.add(self.number, entries.len(), was_met), false));
		}
		(*place as usize, entries[*place as usize].2)
	}

	/// Ends the first run of a state that is on a cycle.
	#[inline(never)]
	fn stay_open(&self, mut vacancy: Vacancy<S, V>, mark: usize, value: V) -> V {
		let ((entry, node), members) = (self.entry_of(vacancy.1.as_ref().unwrap(), false), self.members.bound());
		let change = self.update(entry, value);
		(self.open.entries.borrow_mut()[entry].3, vacancy.1) = (true, None);
		self.graph.finish(node, mark, P::ITERATES.then_some(change)).map(|first| P::settle(self.graph, members, first));
		let value = self.open.entries.borrow()[entry].1.clone();
		self.graph.leave(node, members);
		value
	}

	#[inline(always)]
	fn update(&self, entry: usize, value: V) -> Change {
		let change = self.rule.change(&self.open.entries.borrow()[entry].1, &value);
		let _old = (change != Change::Same).then(|| replace(&mut self.open.entries.borrow_mut()[entry].1, value));
		change
	}
}

impl<S: Shape, V: Clone, P: Rule<S::Key, V, Rank = R>, R: PartialOrd, F: Fn(S::Key) -> V> Member for Solver<'_, '_, S, V, P, R, F> {
	type Rank = R;

	fn run_again(&self, entry: usize) -> Change {
		let key = self.open.entries.borrow()[entry].0.clone();
		self.update(entry, (self.body)(key))
	}

	fn will_read(&self, entry: u32) {
		prefetch(self.open.entries.borrow().as_ptr().wrapping_add(entry as usize) as usize);
	}

	fn rank(&self, entry: usize) -> Option<R> {
		self.rule.rank(&self.open.entries.borrow()[entry].1)
	}

	fn close_last(&self) {
		let (key, value, ..) = self.open.entries.borrow_mut().pop().unwrap();
		if self.rule.is_same(&self.rule.start(&key), &value) {
			(self.on_leaf)(key.clone());
		}
		self.open.table().finish(key, Some(value));
	}

	fn max_rounds(&self) -> Option<usize> {
		self.rule.max_rounds()
	}

	fn describe(&self, entry: usize, _: bool) -> String {
		let (key, value, ..) = &self.open.entries.borrow()[entry];
		format!("{} is {}", (self.open.table().show)(key), self.rule.show(value))
	}

	fn spend(&self, _: usize) {}

	fn fail_to_settle(&self, detail: &str) -> ! {
		fail(format!("no fixpoint in {}: {detail}", self.open.table().name))
	}
}
