//! A key whose range depends on earlier keys.

use crate::discrete::Discrete;
use crate::failure::fail;
use crate::grid::Grid;
use crate::line::{Line, line};
use crate::shape::Shape;

pub fn ragged<S: Shape, T: Discrete, const DOWN: bool>(outer: S, keys_of: impl Fn(S::Key) -> Line<T, DOWN>) -> Grid<S, Line<T, DOWN>, true> {
	let (mut rows, mut cells, none) = (Vec::new(), 0_usize, Line { first: T::default(), len: 0 });
	rows.try_reserve_exact(outer.cells().saturating_add(1)).unwrap_or_else(|_| fail("table too large in its rows".into()));
	for number in 0..=outer.cells() {
		rows.push((cells, if number < outer.cells() { keys_of(outer.row_from(number).0) } else { none }));
		cells = cells.saturating_add(rows[number].1.len);
	}
	let ends = rows.iter().filter(|row| row.1.len > 0).flat_map(|(_, keys)| [keys.first, keys.row_from(keys.len - 1).0]);
	Grid { outer, inner: ends.clone().min().zip(ends.max()).map_or(none, |(least, most)| line(least, most, true)), rows }
}
