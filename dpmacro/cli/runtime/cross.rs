//! The schedule for intervals that split: a cell reads along its own row and its own column, by any distance.
//!
//! The finished rows are copied into columns, so that both are contiguous, and a loop over them can take vectors.

use std::cell::RefCell;

use crate::calls::{Calls, Reader, run_cell};
use crate::discrete::Discrete;
use crate::grid::Grid;
use crate::line::Line;
use crate::order::Order;
use crate::shape::Shape;
use crate::sweep::Row;
use crate::vectors::with_vectors;

type Plane<X, Y, const XD: bool, const YD: bool, const R: bool> = Grid<Line<X, XD>, Line<Y, YD>, R>;

/// How many rows have been copied; and for each column, the row after its latest cell, and its cells with the last row first.
pub type Columns<V> = RefCell<(usize, Vec<(usize, Vec<V>)>)>;

pub struct Cross<'a, S: Shape, Y, V> {
	shape: &'a S,
	key: S::Key,
	/// The first key of the cell's row, and what is finished of that.
	row: (Y, &'a [V]),
	/// The cells before it in its column, the nearest first.
	column: &'a [V],
	all: &'a [V],
}

impl<X: Discrete, Y: Discrete, V: Clone, const XD: bool, const YD: bool, const R: bool> Reader<V> for Cross<'_, Plane<X, Y, XD, YD, R>, Y, V> {
	type Key = (X, Y);

	#[inline(always)]
	fn read(&self, (x, y): (X, Y)) -> Option<V> {
		if x == self.key.0 {
			self.row.1.get(if YD { self.row.0.gap(y) } else { y.gap(self.row.0) }).cloned()
		} else if y == self.key.1 {
			self.column.get(if XD { x.gap(self.key.0) } else { self.key.0.gap(x) }.wrapping_sub(1)).cloned()
		} else {
			self.all.get(self.shape.cell(&(x, y))?).cloned()
		}
	}
}

impl<X: Discrete, Y: Discrete, V: Clone, const XD: bool, const YD: bool, const R: bool> Row<'_, Plane<X, Y, XD, YD, R>, V> {
	pub fn by_cross(self, columns: &Columns<V>, body: impl Fn(&Calls<Cross<Plane<X, Y, XD, YD, R>, Y, V>, V>, (X, Y)) -> V) {
		let (page, shape, (copied, columns)) = (&mut self.sweep.pages.borrow_mut()[0], &self.sweep.shape, &mut *columns.borrow_mut());
		// Rows that are far apart cannot read each other.
		let Some(x) = shape.outer.cell(&self.key.0).filter(|_| shape.inner.len / 2 <= shape.cells()) else { return };
		let (height, first_column) = (shape.outer.len, |keys: Line<Y, YD>| shape.inner.cell(&keys.first).unwrap_or(0));
		columns.resize(shape.inner.len, (0, Vec::new()));
		for earlier in std::mem::replace(copied, x)..x {
			let (start, keys) = shape.row(earlier);
			for ((since, column), value) in columns[first_column(keys)..].iter_mut().zip(&page.values[start..][..keys.len]) {
				// A column that had a gap begins anew.
				if *since != earlier || column.is_empty() {
					*column = vec![value.clone(); height - earlier];
				}
				(column[height - 1 - earlier], *since) = (value.clone(), earlier + 1);
			}
		}
		let ((start, keys), done) = (shape.row(x), page.cells.end);
		let (all, out) = page.values[..done + self.len].split_at_mut(start);
		page.cells.end = start
			+ with_vectors(
				shape,
				&body,
				out,
				#[inline(always)]
				|shape, body, out| {
					for at in done - start..out.len() {
						let (key, (since, column)) = ((self.key.0, Line::<Y, YD>::along(&keys.first, at)), &columns[first_column(keys) + at]);
						let column = column.get(height - x..).filter(|_| *since == x).unwrap_or(&[]);
						let reader = Cross { shape, key, row: (keys.first, &out[..at]), column, all };
						let (value, false) = run_cell(body, &reader, self.placeholder, key) else { return at };
						out[at] = value;
					}
					out.len()
				},
			);
	}
}
