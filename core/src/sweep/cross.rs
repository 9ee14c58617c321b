//! Two keys, where every call changes only one of them, by any distance: intervals that split.
//!
//! A cell reads its own row and its own column. Finished cells are kept by column, so both are
//! contiguous; in one array, the column would touch a new cache line for every read.

use std::marker::PhantomData;
use std::mem::replace;

use super::Sweep;
use super::unplanned::{hastily, unplanned};
use crate::caller::Caller;
use crate::key::discrete::Discrete;
use crate::shape::line::Line;
use crate::shape::{Direction, Shape};
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

pub struct Cross<'a, X, DX, Y, DY, V> {
    key: (X, Y),
    /// The key of `row[0]`.
    origin: Y,
    row: &'a [V],
    /// It ends with the cell in the row before.
    column: &'a [V],
    top_down: &'a dyn Fn((X, Y)) -> V,
    directions: PhantomData<(DX, DY)>,
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone> Cross<'_, X, DX, Y, DY, V> {
    #[inline(always)]
    pub fn call(&self, _: Caller<'_>, key: (X, Y)) -> V {
        if key.0 == self.key.0 {
            let at = Line::<Y, DY>::rank(self.origin, key.1);
            if at < self.row.len() {
                return self.row[at].clone();
            }
        } else if key.1 == self.key.1 {
            let between = Line::<X, DX>::layers_between(&key.0, &self.key.0).wrapping_sub(1);
            if between < self.column.len() {
                return self.column[self.column.len() - 1 - between].clone();
            }
        }
        unplanned::<true, _, _>(self.top_down, key)
    }
}

/// The cells of consecutive rows, up to but not including `next_row`.
struct Column<V> {
    cells: Vec<V>,
    next_row: usize,
}

impl<X: Discrete, Y: Discrete, S: Shape<Key = (X, Y)>, V: Clone, F> Sweep<'_, S, V, F>
where
    F: Fn(Recur<'_, ArrayTable<S, V>>, Caller<'_>, (X, Y)) -> V,
{
    /// The directions must be those of the shape's two axes.
    pub fn cross<DX: Direction, DY: Direction, G>(&self, body: G)
    where
        G: Fn(&Cross<'_, X, DX, Y, DY, V>, Caller<'_>, (X, Y)) -> V,
    {
        let shape = &self.table.shape;
        let rows = || (0..shape.layer_count()).filter(|&row| shape.layer_len(row) > 0);
        let ends = rows().flat_map(|row| [shape.layer_start(row), shape.layer_start(row + 1) - 1]);
        let start = shape.key_at(0).1;
        let (least, most) = ends
            .map(|cell| shape.key_at(cell).1)
            .fold((start, start), |(a, b), y| (a.min(y), b.max(y)));
        // Rows that are far apart would need more columns than there are cells.
        if most.gap(least) >= shape.cells() {
            return self.in_place();
        }
        let (mut columns, mut out, padding) = (Vec::new(), Vec::new(), self.first_value());
        if columns.try_reserve_exact(most.gap(least) + 1).is_err() {
            self.table.too_large();
        }
        columns.resize_with(most.gap(least) + 1, || Column { cells: Vec::new(), next_row: 0 });

        let sweep = || {
            for row in rows() {
                let start = shape.layer_start(row);
                let (x, origin) = shape.key_at(start);
                self.pad(&mut out, shape.layer_len(row), &padding);
                let (top_down, earlier) = (self.top_down, &columns);
                self.level.run(
                    shape,
                    &body,
                    &mut out,
                    #[inline(always)]
                    move |_, body, out| {
                        for at in usize::from(start == 0)..out.len() {
                            let key = (x, Line::<Y, DY>::ranked(origin, at));
                            let column = &earlier[key.1.gap(least)];
                            let column =
                                if column.next_row == row { &column.cells[..] } else { &[] };
                            let directions = PhantomData;
                            let reader = Cross {
                                key,
                                origin,
                                row: &out[..at],
                                column,
                                top_down,
                                directions,
                            };
                            out[at] = body(&reader, None, key);
                        }
                    },
                );
                self.publish(start, &out, true);
                for (at, value) in out.iter().enumerate() {
                    let column = &mut columns[Line::<Y, DY>::ranked(origin, at).gap(least)];
                    if replace(&mut column.next_row, row + 1) != row {
                        column.cells.clear();
                    }
                    if column.cells.try_reserve(1).is_err() {
                        self.table.too_large();
                    }
                    column.cells.push(value.clone());
                }
            }
        };
        if !hastily(sweep) {
            drop(columns);
            self.in_place();
        }
    }
}
