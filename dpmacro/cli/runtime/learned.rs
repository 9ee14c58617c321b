//! A table without ranges whose keys are integers. Once they prove dense, its results move into an array round them.
//!
//! A state that began in the hash table ends there, and is copied to its cell when it is next asked for.

use std::array::from_fn;
use std::cell::{Cell, RefCell};
use std::mem::size_of;

use crate::failure::fail;
use crate::shape::Shape;
use crate::stack::{check_stack, on_large_stack};
use crate::table::Table;

/// The least coordinate along each axis, and how many there are.
type Spans<const N: usize> = [(i64, usize); N];

pub struct Learned<S: Shape, V, P, const N: usize> {
	table: Table<S, V>,
	point: P,
	spans: Cell<Spans<N>>,
	/// A state that is running has `Some(None)`.
	cells: RefCell<Vec<Option<Option<V>>>>,
	/// The hashed states at the next review, and those in the array.
	counts: [Cell<usize>; 2],
}

pub fn learned<S: Shape, V, P: Fn(&S::Key) -> [i64; N], const N: usize>(table: Table<S, V>, point: P) -> Learned<S, V, P, N> {
	Learned { table, point, spans: Cell::new([(0, 0); N]), cells: RefCell::default(), counts: [64, 0].map(Cell::new) }
}

#[inline(always)]
fn cell_in<const N: usize>(spans: Spans<N>, point: [i64; N]) -> Option<usize> {
	(0..N).try_fold(0, |cell, at| {
		Some(point[at].wrapping_sub(spans[at].0) as u64).filter(|&rank| rank < spans[at].1 as u64).map(|rank| cell * spans[at].1 + rank as usize)
	})
}

pub struct Learner<'a, S: Shape, V, P, const N: usize>(&'a Learned<S, V, P, N>, &'a dyn Fn(S::Key) -> V);

impl<S: Shape, V: Clone, P: Fn(&S::Key) -> [i64; N], const N: usize> Learner<'_, S, V, P, N> {
	#[inline(always)]
	pub fn call(&self, key: S::Key) -> V {
		self.0.known(&key).unwrap_or_else(|| self.1(key))
	}
}

/// Stores a result when it is dropped, or after a panic leaves the cell vacant.
struct Filling<'a, S: Shape, V, P: Fn(&S::Key) -> [i64; N], const N: usize>(&'a Learned<S, V, P, N>, [i64; N], Option<V>);

impl<S: Shape, V, P: Fn(&S::Key) -> [i64; N], const N: usize> Drop for Filling<'_, S, V, P, N> {
	#[inline(always)]
	fn drop(&mut self) {
		cell_in(self.0.spans.get(), self.1).map(|cell| self.0.cells.borrow_mut()[cell] = self.2.take().map(Some));
	}
}

impl<S: Shape, V: Clone, P: Fn(&S::Key) -> [i64; N], const N: usize> Learned<S, V, P, N> {
	#[inline(always)]
	fn known(&self, key: &S::Key) -> Option<V> {
		match cell_in(self.spans.get(), (self.point)(key)) {
			Some(cell) => self.cells.borrow()[cell].as_ref()?.clone(),
			None => self.table.find(key),
		}
	}

	pub fn solve(&self, key: S::Key, body: impl Fn(&Learner<S, V, P, N>, S::Key) -> V) -> V {
		self.known(&key).unwrap_or_else(|| on_large_stack(self.table.max_stack, || self.miss(&body, key)))
	}

	#[inline(never)]
	fn miss(&self, body: &impl Fn(&Learner<S, V, P, N>, S::Key) -> V, key: S::Key) -> V {
		let (point, run) = ((self.point)(&key), |key| body(&Learner(self, &|key| self.miss(body, key)), key));
		let Some(cell) = cell_in(self.spans.get(), point) else {
			if self.table.spill.borrow().len() >= self.counts[0].get() {
				self.review();
				self.counts[0].set(2 * self.table.spill.borrow().len() + 64 + self.counts[1].get() / 256);
			}
			return self.table.compute(key, run);
		};
		check_stack(self.table.name);
		if self.cells.borrow_mut()[cell].replace(None).is_some() {
			fail(format!("cycle in {}: {1} -> ... -> {1}; see fixpoint or on_cycle", self.table.name, (self.table.show)(&key)));
		}
		self.counts[1].set(self.counts[1].get() + 1);
		Filling(self, point, None).2.insert(self.table.find(&key).unwrap_or_else(|| run(key))).clone()
	}

	/// Widens the array to every hashed key, if it then takes at most four times their memory. A side that moves at least doubles.
	#[inline(never)]
	fn review(&self) -> Option<()> {
		let (old, mut spill, mut cells) = (self.spans.get(), self.table.spill.try_borrow_mut().ok()?, self.cells.try_borrow_mut().ok()?);
		let mut ends = old.map(|(low, len)| if len > 0 { (low, low + (len - 1) as i64) } else { (i64::MAX, i64::MIN) });
		spill.keys().map(&self.point).for_each(|point| ends = from_fn(|at| (ends[at].0.min(point[at]), ends[at].1.max(point[at]))));
		let mut spans = old;
		for ((low, len), (least, most)) in spans.iter_mut().zip(ends) {
			let (step, floor) = (*len as i64, if least < 0 { i64::MIN } else { 0 });
			let last = if step > 0 && most > *low + (step - 1) { most.max(low.checked_add(2 * step - 1)?) } else { most };
			*low = if step > 0 && least < *low { least.min(low.checked_sub(step)?).max(floor) } else { least };
			*len = last.abs_diff(*low).min(usize::MAX as u64 - 1) as usize + 1;
		}
		let count = spans.iter().try_fold(1_usize, |count, span| count.checked_mul(span.1))?;
		let paid = (spill.len() + self.counts[1].get()).saturating_mul(size_of::<(S::Key, Option<V>)>() + 1) / size_of::<Option<Option<V>>>();
		if spans != old {
			let mut new = Vec::new();
			new.try_reserve_exact(Some(count).filter(|&count| count / 4 <= paid)?).ok()?;
			new.resize_with(count, || None);
			let together: usize = old[(0..N).rfind(|&at| old[at] != spans[at])?..].iter().map(|span| span.1).product();
			for (row, part) in cells.chunks_mut(together.max(1)).enumerate() {
				let point = from_fn(|at| old[at].0 + (row * together / old[at + 1..].iter().map(|span| span.1).product::<usize>() % old[at].1) as i64);
				new[cell_in(spans, point)?..][..together].swap_with_slice(part);
			}
			(*cells, _) = (new, self.spans.set(spans));
		}
		let before = spill.len();
		spill.retain(|key, value| value.is_none() || cell_in(spans, (self.point)(key)).map(|cell| cells[cell] = Some(value.take())).is_none());
		self.counts[1].set(self.counts[1].get() + before - spill.len());
		spill.shrink_to_fit();
		Some(())
	}
}
