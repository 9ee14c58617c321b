//! `bottom_up` by *pages* of consecutive cells, which are freed once no call reaches them.
//!
//! A *schedule* is the fast path, and fills what it can of a row. Any other cell takes the slow path: the top-down
//! body, which reads the pages, and follows other reads within a budget. If the sweep is given up, the question is
//! solved top-down.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::mem::replace;
use std::ops::Range;

use crate::calls::until_lost;
use crate::guard::{BUDGET, give_up, guarded, unplanned};
use crate::order::Order;
use crate::shape::Shape;
use crate::table::{Recur, Table};

pub struct Page<V> {
	/// The cells that are finished, or else are among the `holes` that `monotone!` leaves, which are in order.
	pub cells: Range<usize>,
	pub values: Vec<V>,
	pub holes: Vec<usize>,
}

/// Frees a page, and returns its memory.
pub fn freed<V>(page: &mut Page<V>) -> Vec<V> {
	replace(page, Page { cells: 0..0, values: Vec::new(), holes: Vec::new() }).values
}

/// The slow path, and the schedule.
pub type Paths<'a, S, V> = (&'a dyn Fn(<S as Shape>::Key) -> V, &'a dyn Fn(Row<S, V>));

pub struct Sweep<S: Shape, V> {
	pub shape: S,
	pub page_len: usize,
	/// How many pages back a planned read may land. Of each `block` of pages, that many stay.
	pub depth: usize,
	pub block: usize,
	/// The cell before which it stops.
	pub end: usize,
	pub pages: RefCell<Vec<Page<V>>>,
	pub placeholder: OnceCell<V>,
	/// Whether it has finished every cell; `None` before it has run.
	pub is_through: Cell<Option<bool>>,
	/// Brings back the page of a key, if there are checkpoints; and how often that has filled each block.
	pub refill: fn(&Self, &S::Key, Paths<S, V>) -> Option<()>,
	pub fills: RefCell<Vec<u8>>,
}

/// For calls that go so many layers `back`.
pub fn sweep<S: Order, V>(shape: S, back: usize) -> Sweep<S, V> {
	let (layer, end, (pages, placeholder, is_through, fills)) = (shape.layer_len().max(1), shape.cells(), Default::default());
	let page_len = layer.saturating_mul(back.max(if layer < 512 { 4096 / layer } else { 1 }));
	Sweep { shape, page_len, depth: 1, block: usize::MAX, end, pages, placeholder, is_through, refill: |_, _, _| None, fills }
}

/// The next `len` cells of a page, from `key` on. A schedule adds those that it finishes to the page's `cells`.
pub struct Row<'a, S: Shape, V> {
	pub sweep: &'a Sweep<S, V>,
	pub page: usize,
	pub key: S::Key,
	pub len: usize,
	pub placeholder: &'a V,
	pub slow: &'a dyn Fn(S::Key) -> V,
}

impl<T: Shape, V: Clone> Table<T, V> {
	/// Runs a `body` on the slow path, where `held` reads the pages.
	pub fn slowly(&self, body: &dyn Fn(&Recur<T, V>, T::Key) -> V, held: &dyn Fn(&T::Key) -> Option<V>, key: T::Key) -> V {
		body(&Recur(self, &|key| held(&key).unwrap_or_else(|| self.followed(body, held, key))), key)
	}

	/// The same for a state that the pages lack, which is stored.
	pub fn followed(&self, body: &dyn Fn(&Recur<T, V>, T::Key) -> V, held: &dyn Fn(&T::Key) -> Option<V>, key: T::Key) -> V {
		unplanned(|| self.compute(key, |key| self.slowly(body, held, key)))
	}

	/// Between cells: base cases outside the ranges must not pile up, unless top-down has begun.
	pub fn tidied(&self) -> &Self {
		if self.spill.borrow().len() > 1 << 16 && self.cells.get().is_none() {
			self.spill.take();
		}
		self
	}

	/// Returns a top-down `body`, which thereby has its types.
	pub fn body<F: Fn(&Recur<T, V>, T::Key) -> V>(&self, body: F) -> F {
		body
	}

	/// A question to a `sweep`. One outside it takes the slow path.
	pub fn swept<S: Order<Key = T::Key>>(
		&self,
		sweep: &Sweep<S, V>,
		key: T::Key,
		body: &impl Fn(&Recur<T, V>, T::Key) -> V,
		schedule: impl Fn(Row<S, V>),
	) -> Option<V> {
		let held = &|key: &_| sweep.held(key);
		let found = self.find(&key).or_else(|| sweep.find(&key, (&|key| self.tidied().slowly(body, held, key), &schedule)));
		found.or_else(|| sweep.is_through.get()?.then(|| guarded(sweep.end, || self.followed(body, held, key)))?)
	}
}

impl<S: Order, V: Clone> Sweep<S, V> {
	/// For a plain call.
	pub fn up_to(self, key: &S::Key) -> Self {
		Sweep { end: self.shape.cell(key).map_or(self.end, |cell| cell.saturating_add(1)), ..self }
	}

	pub fn held(&self, key: &S::Key) -> Option<V> {
		let ((row, place), pages) = (self.shape.locate(key)?, self.pages.try_borrow().ok()?);
		let (page, cell) = (pages.get(row / self.page_len)?, row + place);
		(page.cells.contains(&cell) && page.holes.binary_search(&cell).is_err()).then(|| page.values[cell - page.cells.start].clone())
	}

	/// The first question runs the sweep.
	pub fn find(&self, key: &S::Key, paths: Paths<S, V>) -> Option<V> {
		if self.is_through.get().is_none() && self.shape.cells() < usize::MAX {
			self.pages.try_borrow_mut().ok()?.clear();
			self.is_through.set(Some(guarded(self.end, || self.roll(paths)) == Some(true)));
		}
		self.held(key).or_else(|| self.is_through.get()?.then(|| (self.refill)(self, key, paths))?.and_then(|()| self.held(key)))
	}

	/// Returns whether no cell was left out for want of budget.
	fn roll(&self, paths: Paths<S, V>) -> bool {
		for page in 0..self.end.div_ceil(self.page_len) {
			let old = page.checked_sub(self.depth + 1).filter(|old| (old + self.depth) % self.block >= self.depth);
			let values = old.map_or(Vec::new(), |old| freed(&mut self.pages.borrow_mut()[old]));
			self.pages.borrow_mut().push(Page { cells: 0..0, values, holes: Vec::new() });
			self.fill(page, self.cells_of(page), paths);
		}
		BUDGET.get().0 > 0
	}

	pub fn cells_of(&self, page: usize) -> Range<usize> {
		let cells = self.shape.whole_rows(page * self.page_len..(page + 1).saturating_mul(self.page_len));
		cells.start..cells.end.min(self.end)
	}

	pub fn fill(&self, page: usize, Range { start, end }: Range<usize>, (slow, schedule): Paths<S, V>) {
		let own = || RefMut::map(self.pages.borrow_mut(), |pages| &mut pages[page]);
		// The slow path takes ever more cells while the schedule makes no headway. An unwinding is dear, and most often comes
		// from an end of the row, so each one widens the `edge` that it takes at both.
		let (mut at, mut edge, mut streak, mut row_end) = (start, 0, 1, start);
		own().cells = start..start;
		while at < end {
			let (key, len) = self.shape.row_from(at);
			let any = || (at..end).find_map(|cell| until_lost(|| slow(self.shape.row_from(cell).0))).unwrap_or_else(|| give_up());
			let (len, placeholder) = (len.min(end - at), self.placeholder.get_or_init(any));
			let more = (end - start).saturating_sub(own().values.len());
			own().values.try_reserve(more).unwrap_or_else(|_| give_up());
			own().values.extend((0..more).map(|_| placeholder.clone()));
			let is_inside = replace(&mut row_end, at + len) > at && len > edge || edge == 0;
			if is_inside && until_lost(|| schedule(Row { sweep: self, page, key: key.clone(), len: len - edge, placeholder, slow })).is_none() {
				edge = 2 * edge + 1;
			}
			let done = own().cells.end - at;
			streak = edge.max(if done > 0 || at == start || !is_inside { 1 } else { len.min(2 * streak) });
			for steps in done..len.min(done + streak) {
				// A page that is one row ends at a lost cell. Calls that count up leave the range from there on, if they are ever made.
				let Some(value) = until_lost(|| slow(S::along(&key, steps))) else {
					return if self.shape.row_from(start).1 < end - start {
						give_up()
					};
				};
				let mut own = own();
				(own.values[at + steps - start], own.cells.end) = (value, at + steps + 1);
			}
			at = own().cells.end;
		}
	}
}
