//! The schedule for rows of one length that read only the few before them. Its loop has no exit, so it can take vectors.

use std::array::from_fn;
use std::hint::unreachable_unchecked;

use crate::calls::{Calls, Reader, run_cell};
use crate::discrete::Discrete;
use crate::grid::Grid;
use crate::line::Line;
use crate::order::Order;
use crate::sweep::Row;
use crate::vectors::with_vectors;

/// The cells that are run again if one of them is lost.
const CHUNK: usize = 512;

/// The key of a row's first cell, and the rows before it, the nearest first.
pub struct Before<'a, X, Y, V, const XD: bool, const YD: bool, const BACK: usize>((X, Y), [&'a [V]; BACK]);

impl<X: Discrete, Y: Discrete, V: Clone, const XD: bool, const YD: bool, const BACK: usize> Reader<V> for Before<'_, X, Y, V, XD, YD, BACK> {
	type Key = (X, Y);

	#[inline(always)]
	fn read(&self, (x, y): (X, Y)) -> Option<V> {
		let row = self.1.get(if XD { x.gap(self.0.0) } else { self.0.0.gap(x) }.wrapping_sub(1))?;
		row.get(if YD { self.0.1.gap(y) } else { y.gap(self.0.1) }).cloned()
	}
}

/// A row as the expansion gets it, which first loads what the cells share.
pub struct Layer<'a, S: Order, R, V> {
	/// That of the row's first cell.
	pub key: S::Key,
	pub reader: R,
	pub placeholder: &'a V,
	/// The cells to fill; the place of the first, and the length of the whole row.
	pub cells: (&'a mut [V], usize, usize),
}

type Rectangle<X, Y, const XD: bool, const YD: bool> = Grid<Line<X, XD>, Line<Y, YD>, false>;

impl<X: Discrete, Y: Discrete, V: Clone, const XD: bool, const YD: bool> Row<'_, Rectangle<X, Y, XD, YD>, V> {
	/// With `ZERO`, rows start at zero, which spares `room - weight` its check. `fill` returns how many cells it has finished.
	pub fn by_layers<const BACK: usize, const ZERO: bool>(
		self,
		fill: impl Fn(Layer<Rectangle<X, Y, XD, YD>, Before<X, Y, V, XD, YD, BACK>, V>) -> usize,
	) {
		let (mut pages, Line { first, len }) = (self.sweep.pages.borrow_mut(), self.sweep.shape.inner);
		let ((before, [page, ..]), true) = (pages.split_at_mut(self.page), !ZERO || first == Y::default()) else { return };
		let (x, done, placeholder) = (self.key.0, page.cells.len() % len, self.placeholder);
		let (own, out) = page.values.split_at_mut(page.cells.len() - done);
		let mut rows = own.rchunks(len).chain(before.last().map_or(&[][..], |page| &page.values[..page.cells.len()]).rchunks(len));
		page.cells.end += with_vectors(
			&from_fn(|_| rows.next().unwrap_or(&[])),
			&fill,
			&mut out[done..][..self.len],
			#[inline(always)]
			move |&rows: &[&[V]; BACK], fill, out| {
				let (key, mut whole) = ((x, if ZERO { Y::default() } else { first }), rows);
				for row in &mut whole {
					// The first rows lack some before them, and get a loop that checks every read.
					let Some(cells) = row.get(..len) else {
						return fill(Layer { key, reader: Before(key, rows), placeholder, cells: (out, done, len) });
					};
					*row = cells;
				}
				fill(Layer { key, reader: Before(key, whole), placeholder, cells: (out, done, len) })
			},
		);
	}
}

impl<S: Order, R, V: Clone> Layer<'_, S, R, V> {
	/// It leaves the cells before place `margin`, which may be base cases, to the slow path.
	#[inline(always)]
	pub fn fill(self, margin: usize, body: impl Fn(&Calls<R, V>, S::Key) -> V) -> usize {
		let ((out, first, len), placeholder) = (self.cells, self.placeholder.clone());
		let mut done = first;
		for chunk in out.chunks_mut(CHUNK).filter(|_| first >= margin) {
			let mut is_any_lost = false;
			for steps in 0..chunk.len().min(len.saturating_sub(done)) {
				if done + steps >= len || done + steps < margin {
					// SAFETY: the loop keeps between the two. Said here, that takes the checks from reads and base cases.
					unsafe { unreachable_unchecked() }
				}
				let (value, is_lost) = run_cell(&body, &self.reader, &placeholder, S::along(&self.key, done + steps));
				(chunk[steps], is_any_lost) = (value, is_any_lost | is_lost);
			}
			if is_any_lost {
				break;
			}
			done += chunk.len();
		}
		done - first
	}
}
