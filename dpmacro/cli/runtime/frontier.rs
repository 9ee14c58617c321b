//! How far a sweep with `monotone!` goes.
//!
//! The user vouches only for the states up to the question, so the sweep leaves out later rows, and the part of each
//! row that no call goes to. A rising loop of questions doubles its reach, and checks more. If that fails, it retreats.

use std::cell::{Cell, RefCell};

use crate::discrete::Discrete;
use crate::grid::Grid;
use crate::line::Line;
use crate::monotone::{Guide, position};
use crate::order::Order;
use crate::shape::Shape;
use crate::sweep::Sweep;

pub trait Rows: Order + Clone {
	/// The number of a key's row, and its place among the keys of all rows; and how many of those there are.
	fn spot(&self, key: &Self::Key) -> Option<([usize; 2], usize)>;
	/// With only the keys from `low` to `high` of those in `hull`; and the cells of the rows up to `last`.
	fn cut(&self, hull: &Self, last: usize, low: usize, high: usize) -> (Self, usize);
}

impl<T: Discrete, const DOWN: bool> Rows for Line<T, DOWN> {
	fn spot(&self, key: &T) -> Option<([usize; 2], usize)> {
		Some(([0, self.cell(key)?], self.len))
	}

	fn cut(&self, hull: &Self, _: usize, low: usize, high: usize) -> (Self, usize) {
		let start = hull.cell(&self.first).unwrap_or(0);
		let len = (high + 1).min(start + self.len).saturating_sub(low.max(start));
		(Line { first: Self::along(&hull.first, low.max(start)), len }, len)
	}
}

impl<S: Order + Clone, L: Rows + Copy, const RAGGED: bool> Rows for Grid<S, L, RAGGED> {
	fn spot(&self, key: &Self::Key) -> Option<([usize; 2], usize)> {
		Some(([self.locate(key).and(self.outer.cell(&key.0))?, self.inner.cell(&key.1)?], self.inner.cells()))
	}

	fn cut(&self, _: &Self, last: usize, low: usize, high: usize) -> (Self, usize) {
		let (mut grid, mut cells) = (Grid { inner: self.inner.cut(&self.inner, 0, low, high).0, ..self.clone() }, 0);
		for row in &mut grid.rows {
			*row = (cells, row.1.cut(&self.inner, 0, low, high).0);
			cells += row.1.cells();
		}
		let end = grid.row(self.outer.cells().min(last + 1)).0;
		(grid, end)
	}
}

pub struct Guided<S: Shape, V, const N: usize> {
	pub guides: [Guide; N],
	pub latest: RefCell<Sweep<S, V>>,
	shape: S,
	/// Whether calls go back along a row, and whether they go ahead.
	reach: [bool; 2],
	make: fn(S) -> Sweep<S, V>,
	/// The rows of the latest sweep and their length; how often that has moved, and had to retreat.
	state: Cell<([usize; 2], u32, u32)>,
}

pub fn guided<S: Rows, V, const N: usize>(shape: S, reach: [bool; 2], make: fn(S) -> Sweep<S, V>) -> Guided<S, V, N> {
	Guided { guides: [(); N].map(|()| Guide::default()), latest: RefCell::new(make(shape.clone())), shape, reach, make, state: Cell::default() }
}

impl<S: Rows, V: Clone, const N: usize> Guided<S, V, N> {
	/// Gives `ask` a sweep that holds `key`.
	pub fn reaching<R>(&self, key: &S::Key, ask: impl Fn(&Sweep<S, V>) -> Option<R>) -> Option<R> {
		let ((mut far, moves, setbacks), [goes_back, goes_ahead]) = (self.state.get(), self.reach);
		let asked =
			self.shape.spot(key).map(|([row, place], len)| [row + 1, if goes_ahead { len - place * usize::from(!goes_back) } else { place + 1 }]);
		// A few moves go only as far as their question. More look like a loop, which must not pay a sweep for each.
		let stride = |far: usize| if moves < 3 { 0 } else { far.checked_shr(setbacks).unwrap_or(0) };
		let wanted = asked.unwrap_or(if moves == 0 { [usize::MAX / 4; 2] } else { far });
		if wanted[0] > far[0] || wanted[1] > far[1] {
			far = [0, 1].map(|axis| if wanted[axis] > far[axis] { wanted[axis].max(far[axis] + stride(far[axis])) } else { far[axis] });
			self.move_to((far, moves + 1, setbacks), asked != Some(far))?;
		}
		let answer = ask(&*self.latest.try_borrow().ok()?);
		if self.guides[0].wariness.get().is_none() || self.latest.borrow().is_through.get() != Some(false) {
			return answer;
		}
		self.move_to((asked?, moves + 1, setbacks + 1), false)?;
		ask(&self.latest.borrow())
	}

	fn move_to(&self, state: ([usize; 2], u32, u32), is_past: bool) -> Option<()> {
		let ([rows, len], width) = (state.0, self.shape.spot(&(self.shape.cells() > 0).then(|| self.shape.row_from(0).0)?)?.1);
		let low = if self.reach[1] { width.saturating_sub(len) } else { 0 };
		let (shape, end) = self.shape.cut(&self.shape, rows - 1, low, low + len - 1);
		*self.latest.try_borrow_mut().ok()? = Sweep { end, ..(self.make)(shape) };
		self.guides.iter().for_each(|guide| guide.wariness.set(is_past.then_some(state.2 >= 4)));
		self.state.set(state);
		Some(())
	}

	/// For tracing: the place of a cell's winner among the candidates from `first` on, if it was kept.
	pub fn winner<K: Discrete>(&self, key: &S::Key, marker: usize, first: K) -> Option<usize> {
		Some(self.guides[marker].winners.borrow().get(self.latest.borrow().shape.cell(key)?)?.wrapping_sub(position(first)) as usize)
	}
}
