//! Top-down: look a key up, else run the body and store its result.
//!
//! Keys in the ranges have cells in an array. Any other spills to a hash table, as all do while there is no array.

use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::collections::hash_map::Entry;
use std::mem::{MaybeUninit, needs_drop};

use crate::failure::fail;
use crate::hash::Map;
use crate::shape::Shape;
use crate::stack::{MAX_STACK, check_stack, on_large_stack};

/// A state that is neither is vacant, which is zero, so pages that are not touched take no memory.
const RUNNING: u8 = 1;
pub const DONE: u8 = 2;

/// Two lists of one length. A value is there once its state is `DONE`, and never changes after that.
pub struct Cells<V>(pub Box<[Cell<u8>]>, Vec<UnsafeCell<MaybeUninit<V>>>);

impl<V> Drop for Cells<V> {
	fn drop(&mut self) {
		let done = self.0.iter().zip(&mut self.1).take_while(|_| needs_drop::<V>()).filter(|cell| cell.0.get() == DONE);
		// SAFETY: it is there.
		done.for_each(|cell| unsafe { cell.1.get_mut().assume_init_drop() });
	}
}

pub struct Table<S: Shape, V> {
	pub name: &'static str,
	pub show: fn(&S::Key) -> String,
	pub max_stack: usize,
	pub shape: S,
	pub cells: OnceCell<Cells<V>>,
	/// A state that is running has `None`.
	pub spill: RefCell<Map<S::Key, Option<V>>>,
}

pub fn table<S: Shape, V>(name: &'static str, shape: S, show: fn(&S::Key) -> String) -> Table<S, V> {
	Table { name, show, max_stack: MAX_STACK, shape, cells: OnceCell::new(), spill: RefCell::default() }
}

/// What a body makes its recursive calls through: the table, and what to do if its array lacks the key.
pub struct Recur<'a, S: Shape, V>(pub &'a Table<S, V>, pub &'a dyn Fn(S::Key) -> V);

impl<S: Shape, V: Clone> Recur<'_, S, V> {
	#[inline(always)]
	pub fn call(&self, key: S::Key) -> V {
		if let Some(value) = self.0.in_array(&key) { value } else { rarely(move || self.1(key)) }
	}
}

/// Keeps all but a hit out of the way of the body's loops.
#[cold]
#[inline]
fn rarely<R>(work: impl FnOnce() -> R) -> R {
	work()
}

impl<S: Shape, V: Clone> Table<S, V> {
	/// An outermost call.
	pub fn solve(&self, key: S::Key, body: impl Fn(&Recur<S, V>, S::Key) -> V) -> V {
		self.find(&key).unwrap_or_else(|| on_large_stack(self.max_stack, || self.allocated().miss(&body, key)))
	}

	#[inline(never)]
	fn miss(&self, body: &impl Fn(&Recur<S, V>, S::Key) -> V, key: S::Key) -> V {
		self.compute(key, |key| body(&Recur(self, &|key| self.miss(body, key)), key))
	}

	pub fn allocated(&self) -> &Self {
		self.cells.get_or_init(|| {
			let mut values = Vec::new();
			let len = values.try_reserve_exact(self.shape.cells()).map_or(0, |()| self.shape.cells());
			// SAFETY: there is room for the values, which may be anything; and a `Cell` is laid out as its content.
			unsafe { (values.set_len(len), Cells(Box::from_raw(Box::into_raw(vec![0_u8; len].into_boxed_slice()) as *mut [_]), values)).1 }
		});
		self
	}

	/// Its ranges then count as not written, up to a number of states.
	pub fn lacks_array(&self) -> bool {
		self.cells.get().is_some_and(|cells| cells.0.len() < self.shape.cells())
	}

	#[inline(always)]
	fn slot(&self, key: &S::Key) -> Option<(&Cell<u8>, *mut V)> {
		let (cell, Cells(states, values)) = (self.shape.cell(key)?, self.cells.get()?);
		// SAFETY: the lists have one length.
		Some((states.get(cell)?, unsafe { values.get_unchecked(cell) }.get().cast()))
	}

	#[inline(always)]
	fn in_array(&self, key: &S::Key) -> Option<V> {
		// SAFETY: it is there.
		self.slot(key).filter(|slot| slot.0.get() == DONE).map(|slot| unsafe { &*slot.1 }.clone())
	}

	pub fn find(&self, key: &S::Key) -> Option<V> {
		self.in_array(key).or_else(|| self.spill.borrow().get(key)?.clone())
	}

	/// Stores a value, or else leaves the state vacant.
	#[inline(always)]
	pub fn finish(&self, key: S::Key, value: Option<V>) {
		match (self.slot(&key), value) {
			(Some((state, _)), _) if state.get() == DONE => {}
			// SAFETY: nothing refers to a value that is not there.
			(Some((state, place)), value) => state.set(value.map_or(0, |value| (unsafe { place.write(value) }, DONE).1)),
			(None, None) => _ = self.spill.borrow_mut().remove(&key),
			(None, value) => _ = self.spill.borrow_mut().insert(key, value),
		}
	}

	/// Runs the `body` of a state that the array lacks, unless it has spilled.
	#[inline(always)]
	pub fn compute(&self, key: S::Key, body: impl FnOnce(S::Key) -> V) -> V {
		/// Finishes a state when it is dropped, so that a panic leaves none running.
		struct Running<'a, S: Shape, V: Clone>(&'a Table<S, V>, S::Key, Option<V>);
		impl<S: Shape, V: Clone> Drop for Running<'_, S, V> {
			#[inline(always)]
			fn drop(&mut self) {
				self.0.finish(self.1.clone(), self.2.take());
			}
		}
		check_stack(self.name);
		let is_cycle = match self.slot(&key) {
			Some((state, _)) => state.replace(state.get().max(RUNNING)) > 0,
			None if self.spill.borrow().len() >> 24 > 0 && self.lacks_array() => fail(format!("table too large in {}", self.name)),
			None => match self.spill.borrow_mut().entry(key.clone()) {
				Entry::Vacant(state) => state.insert(None).is_some(),
				Entry::Occupied(state) => match state.get() {
					Some(value) => return value.clone(),
					None => true,
				},
			},
		};
		if is_cycle {
			rarely(|| fail(format!("cycle in {}: {1} -> ... -> {1}; see fixpoint or on_cycle", self.name, (self.show)(&key))));
		}
		Running(self, key.clone(), None).2.insert(body(key)).clone()
	}
}
