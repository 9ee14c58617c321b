//! Intervals that split: a cell reads along its own row and its own column, by any distance.
//!
//! Finished cells are kept by column, so both are contiguous; in one array, the column would touch a
//! new cache line for every read. A third key gives each row and each column one *sheet* for each value.

use std::mem::swap;
use std::ops::Range;
use std::slice::from_ref;

use super::plan::CrossPlan;
use crate::frames::Caller;
use crate::key::identity::Identity;
use crate::shape::planar::{Hull, Planar, XAxis, YAxis};
use crate::shape::{Axis, Shape};
use crate::sweep::buffer::Turns;
use crate::sweep::calls::{Calls, Reader, Worker};
use crate::sweep::stint::{Outcome, Sweep};
use crate::table::Table;

/// Up to this many cells, intervals are faster top-down.
const TINY_TABLE: usize = 128;

/// A plane, perhaps with a third key inside it.
pub trait Sheeted: Shape {
    type Plane: Planar;

    fn plane(&self) -> &Self::Plane;
    fn sheets(&self) -> usize;
    fn take_apart(&self, key: &Self::Key) -> Option<(Point<Self>, usize)>;
    fn put_together(&self, point: Point<Self>, sheet: usize) -> Self::Key;
}

type Point<S> = <<S as Sheeted>::Plane as Identity>::Key;

impl<P: Planar> Sheeted for P {
    type Plane = P;

    #[inline(always)]
    fn plane(&self) -> &P {
        self
    }

    #[inline(always)]
    fn sheets(&self) -> usize {
        1
    }

    #[inline(always)]
    fn take_apart(&self, key: &P::Key) -> Option<(P::Key, usize)> {
        Some((*key, 0))
    }

    #[inline(always)]
    fn put_together(&self, point: P::Key, _: usize) -> P::Key {
        point
    }
}

impl<P: Planar, Z: Axis> Sheeted for (P, Z) {
    type Plane = P;

    #[inline(always)]
    fn plane(&self) -> &P {
        &self.0
    }

    #[inline(always)]
    fn sheets(&self) -> usize {
        self.1.cells()
    }

    #[inline(always)]
    fn take_apart(&self, key: &Self::Key) -> Option<(Point<Self>, usize)> {
        Some((key.0, self.1.locate(&key.1)?))
    }

    #[inline(always)]
    fn put_together(&self, point: Point<Self>, sheet: usize) -> Self::Key {
        (point, self.1.key_at(sheet))
    }
}

/// Where a column's sheets lie among all the cells, each with its last row first.
#[derive(Clone, Copy)]
struct Column {
    start: usize,
    height: usize,
    /// The row after its last.
    below: usize,
}

/// A row's cells, sheet after sheet.
struct RowSheets<'a, Y, V> {
    /// The key of each sheet's first cell.
    origin: Y,
    width: usize,
    values: &'a [V],
}

/// With `OWN`, cells also read the earlier sheets of their own point.
pub struct Cross<'a, S: Sheeted, V, const OWN: bool> {
    shape: &'a S,
    hull: Hull<S::Plane>,
    point: Point<S>,
    sheet: usize,
    own: RowSheets<'a, <S::Plane as Planar>::Y, V>,
    before: RowSheets<'a, <S::Plane as Planar>::Y, V>,
    /// Copied out of `columns`, which a loop in the body would read again at each step.
    column: Column,
    columns: &'a [Column],
    finished: &'a [V],
}

impl<S: Sheeted, V: Clone, const OWN: bool> Cross<'_, S, V, OWN> {
    #[inline(always)]
    fn in_row<'a>(
        row: &RowSheets<'a, <S::Plane as Planar>::Y, V>,
        sheet: usize,
        filled: usize,
        y: <S::Plane as Planar>::Y,
    ) -> Option<&'a V> {
        let start = sheet * row.width;
        row.values.get(start..start + filled)?.get(YAxis::<S::Plane>::rank(row.origin, y))
    }

    /// `back` counts the rows between the cell and our own.
    #[inline(always)]
    fn in_column(
        &self,
        Column { start, height, below }: Column,
        sheet: usize,
        back: usize,
    ) -> Option<&V> {
        let x = self.hull.0.rank_of(self.point.0);
        let cells = self.finished.get(start + sheet * height..start + (sheet + 1) * height)?;
        cells.get(below.saturating_sub(x)..)?.get(back.checked_sub(x.saturating_sub(below))?)
    }

    #[inline(always)]
    fn finished_at(&self, key: &S::Key) -> Option<&V> {
        let (((x, y), sheet), (own_x, own_y)) = (self.shape.take_apart(key)?, self.point);
        if x == own_x {
            let filled = YAxis::<S::Plane>::rank(self.own.origin, own_y)
                + usize::from(OWN && sheet < self.sheet);
            return Self::in_row(&self.own, sheet, filled, y);
        }
        let back = XAxis::<S::Plane>::layers_between(&x, &own_x).wrapping_sub(1);
        if y == own_y {
            let (Column { start, height, below }, x) = (self.column, self.hull.0.rank_of(own_x));
            let end = start + (sheet + 1) * height;
            self.finished.get(end - height + (below - x)..end)?.get(back)
        } else if back == 0 {
            Self::in_row(&self.before, sheet, self.before.width, y)
        } else {
            self.in_column(*self.columns.get(self.hull.1.rank_of(y))?, sheet, back)
        }
    }
}

impl<S: Sheeted, V: Clone, const OWN: bool> Reader<S::Key, V> for Cross<'_, S, V, OWN> {
    #[inline(always)]
    fn held<T>(&self, key: &S::Key, pick: impl Fn(&V) -> T) -> Option<T> {
        self.finished_at(key).map(pick)
    }
}

/// What is left of a row, and what its cells read.
struct Row<'a, S: Sheeted, V> {
    hull: Hull<S::Plane>,
    x: usize,
    ys: Range<usize>,
    before: RowSheets<'a, <S::Plane as Planar>::Y, V>,
    columns: &'a [Column],
    finished: &'a [V],
}

/// Fills some cells of a row, and returns whether none was poisoned.
type FillRow<'a, S, V> = &'a dyn Fn(&Row<'_, S, V>, &mut [V], &mut Range<usize>) -> bool;

impl<S: Sheeted, V: Clone> Sweep<'_, S, V> {
    pub fn cross<const OWN: bool>(
        &mut self,
        _: CrossPlan<OWN>,
        body: impl Fn(&Calls<'_, S, V, Cross<'_, S, V, OWN>>, Caller<'_>, S::Key) -> V,
    ) -> Outcome {
        let worker = self.worker;
        self.row_and_columns(&|&Row { hull, x, ref ys, ref before, columns, finished },
                               out,
                               cells| {
            let (origin, width, row_columns) =
                (hull.1.key_at(ys.start), ys.len(), &columns[ys.clone()]);
            let (origin_before, width_before, above) = (before.origin, before.width, before.values);
            worker.alternate(
                cells,
                &body,
                out,
                #[inline(always)]
                move |pass, shape, body, out, cells: &mut Range<usize>| {
                    let sheets = shape.sheets();
                    let (mut at, mut sheet) = (cells.start / sheets, cells.start % sheets);
                    while cells.start < cells.end {
                        let point = (hull.0.key_at(x), YAxis::<S::Plane>::ranked(origin, at));
                        let own = RowSheets { origin, width, values: out };
                        let before =
                            RowSheets { origin: origin_before, width: width_before, values: above };
                        let column = row_columns[at];
                        let reader = Cross {
                            shape,
                            hull,
                            point,
                            sheet,
                            own,
                            before,
                            column,
                            columns,
                            finished,
                        };
                        let Some(value) =
                            pass.result_of(body, reader, shape.put_together(point, sheet))
                        else {
                            return;
                        };
                        out[sheet * width + at] = value;
                        cells.start += 1;
                        (at, sheet) =
                            if sheet + 1 == sheets { (at + 1, 0) } else { (at, sheet + 1) };
                    }
                },
            )
        })
    }

    #[inline(never)]
    fn row_and_columns(&mut self, fill: FillRow<'_, S, V>) -> Outcome {
        let (worker @ &Worker { shape, table, state, .. }, end) = (self.worker, self.cursor.end);
        // A debug build sweeps a sample input too, so that its note is seen.
        let is_tiny = shape.cells() <= TINY_TABLE && !table.site().origin.is_debug;
        if is_tiny && state.budget.is_limited || self.is_dear_to_pad() {
            return Outcome::Declined;
        }
        let (plane, sheets, height) = (shape.plane(), shape.sheets(), shape.layer_of(end - 1) + 1);
        let (hull, until) = (plane.hull(), self.cells().end);
        let columns = self.cursor.take_scratch().or_else(|| {
            let rows = (0..height).map(|x| (x, plane.row_in(&hull, x)));
            lay_out(rows, hull.1.cells(), shape.cells(), sheets)
        });
        let Some(columns) = columns else { return Outcome::Declined };
        self.sink.want_some();
        // They swap their contents, and never turn.
        let Turns { newest: finished, earlier: [out, before], .. } = self.cursor.ring.turns();
        let is_padded =
            worker.pad_gradually(&mut finished.values, shape.layer_start(height), self.pace);
        while is_padded && self.cursor.next < until {
            let (x, first_cell) = (self.cursor.layer, shape.layer_start(self.cursor.layer));
            let (ys, above) =
                (plane.row_in(&hull, x), x.checked_sub(1).map_or(0..0, |x| plane.row_in(&hull, x)));
            let (width, len) = (ys.len(), (ys.len() * sheets).min(end - first_cell));
            worker.pad(&mut out.values, width * sheets);
            let values = &before.values[..above.len() * sheets];
            let above =
                RowSheets { origin: hull.1.key_at(above.start), width: above.len(), values };
            let row = &Row {
                hull,
                x,
                ys: ys.clone(),
                before: above,
                columns: &columns,
                finished: &finished.values,
            };
            let cells = &mut (self.cursor.next.max(1) - first_cell..len.min(until - first_cell));
            if !fill(row, &mut out.values, cells) {
                return Outcome::Failed;
            }
            self.cursor.next = first_cell + cells.end;
            if cells.end < len {
                break;
            }
            for (at, column) in columns[ys].iter().enumerate() {
                for sheet in 0..sheets {
                    let value = &out.values[sheet * width + at];
                    finished.values[column.start + sheet * column.height + column.below - 1 - x]
                        .clone_from(value);
                    self.sink.offer(first_cell + at * sheets + sheet, from_ref(value));
                }
            }
            swap(out, before);
            self.cursor.layer += 1;
        }
        self.cursor.leave_scratch(columns);
        Outcome::Done
    }
}

/// `None` if a column has a gap, or they outnumber `most`.
fn lay_out(
    rows: impl Iterator<Item = (usize, Range<usize>)>,
    width: usize,
    most: usize,
    sheets: usize,
) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    columns.try_reserve_exact(Some(width).filter(|&width| width <= most)?).ok()?;
    columns.resize(width, Column { start: 0, height: 0, below: 0 });
    for (x, ys) in rows {
        for column in &mut columns[ys] {
            if column.height > 0 && column.below != x {
                return None;
            }
            (column.height, column.below) = (column.height + 1, x + 1);
        }
    }
    let mut cells = 0;
    for column in &mut columns {
        column.start = cells;
        cells += column.height * sheets;
    }
    Some(columns)
}
