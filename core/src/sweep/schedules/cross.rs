//! Two keys, where every call changes only one of them, by any distance: intervals that split.
//!
//! A cell reads its own row and its own column. Finished cells are kept by column, so both are
//! contiguous; in one array, the column would touch a new cache line for every read.

use std::marker::PhantomData;
use std::mem::replace;

use crate::frames::Caller;
use crate::key::discrete::Discrete;
use crate::shape::line::Line;
use crate::shape::{Direction, Shape};
use crate::sweep::reader::{Calls, Hasty, Reader};
use crate::sweep::run::{Sweep, Worker};
use crate::table::array::ArrayTable;
use crate::table::recur::Recur;

pub struct Cross<'a, X, DX, Y, DY, V> {
    key: (X, Y),
    /// The key of `row[0]`.
    origin: Y,
    row: &'a [V],
    /// It ends with the cell in the row before.
    column: &'a [V],
    directions: PhantomData<(DX, DY)>,
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction, V: Clone> Reader
    for Cross<'_, X, DX, Y, DY, V>
{
    type Key = (X, Y);
    type Value = V;

    #[inline(always)]
    fn held(&self, key: &(X, Y)) -> Option<&V> {
        if key.0 == self.key.0 {
            return self.row.get(Line::<Y, DY>::rank(self.origin, key.1));
        }
        let between = Line::<X, DX>::layers_between(&key.0, &self.key.0).wrapping_sub(1);
        if key.1 == self.key.1 && between < self.column.len() {
            return Some(&self.column[self.column.len() - 1 - between]);
        }
        None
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
    pub fn cross<DX: Direction, DY: Direction>(
        &self,
        body: impl Fn(&Hasty<'_, Cross<'_, X, DX, Y, DY, V>>, Caller<'_>, (X, Y)) -> V,
    ) {
        let Worker { shape, level, recovery, top_down } = self.worker;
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

        let retainer = self.retainer(usize::MAX);
        let hasty = |columns: &mut Vec<Column<V>>| {
            for row in rows() {
                let start = shape.layer_start(row);
                let (x, origin) = shape.key_at(start);
                self.pad(&mut out, shape.layer_len(row), &padding);
                let earlier = &*columns;
                level.run(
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
                            let reader = Cross { key, origin, row: &out[..at], column, directions };
                            out[at] = body(&Calls { reader, top_down }, None, key);
                        }
                    },
                );
                retainer.offer(start, &out);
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
        recovery.fill_block(&mut columns, hasty, |columns| {
            columns.clear();
            self.in_place();
        });
    }
}
