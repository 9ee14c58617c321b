//! A shape with a range of its own inside each of its cells: a triangle, or a band.

use std::ops::Range;
use std::sync::Arc;

use super::grid::visit_row;
use super::line::Line;
use super::planar::{Hull, Planar};
use super::{Direction, Shape, identity_as};
use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::key::mixer::Mixer;

/// The rows lie end to end, so a narrow band takes no more cells than it has.
#[derive(Clone)]
pub struct Ragged<Outer, T, D> {
    outer: Outer,
    /// One for each cell of `outer`. Each solve takes a clone.
    rows: Arc<[Row<T>]>,
    total: usize,
    /// The first and the last row's range, for messages.
    ends: Option<[Line<T, D>; 2]>,
    /// The least and the greatest key of any row.
    extent: (T, T),
}

struct Row<T> {
    start: usize,
    len: usize,
    origin: T,
}

impl<Outer: Shape, T: Discrete, D: Direction> Ragged<Outer, T, D> {
    pub fn new(outer: Outer, mut range_at: impl FnMut(Outer::Key) -> Line<T, D>) -> Self {
        let mut rows = Vec::new();
        let fits = rows.try_reserve_exact(outer.cells()).is_ok();
        let mut total = if fits { 0 } else { usize::MAX };
        let mut ends: Option<[_; 2]> = None;
        let mut extent = (T::zero(), T::zero());
        for cell in 0..if fits { outer.cells() } else { 1 } {
            let line = range_at(outer.key_at(cell));
            ends = Some([ends.map_or(line, |ends| ends[0]), line]);
            if fits {
                rows.push(Row { start: total, len: line.len, origin: line.origin });
            }
            if let Some(last) = line.len.checked_sub(1).map(|cell| line.key_at(cell)) {
                let (least, most) = if total == 0 { (last, last) } else { extent };
                extent = (least.min(line.origin).min(last), most.max(line.origin).max(last));
            }
            total = total.saturating_add(line.len);
        }
        Ragged { outer, rows: rows.into(), total, ends, extent }
    }

    #[inline(always)]
    fn row_start(&self, row: usize) -> usize {
        self.rows.get(row).map_or(self.total, |row| row.start)
    }
}

impl<Outer: Shape, T: Discrete, D> Identity for Ragged<Outer, T, D> {
    identity_as!((Outer, Line<T, D>));
}

impl<Outer: Shape, T: Discrete, D: Direction> Shape for Ragged<Outer, T, D> {
    const RAGGED: bool = true;

    #[inline(always)]
    fn cells(&self) -> usize {
        self.total
    }

    #[inline(always)]
    fn locate(&self, key: &Self::Key) -> Option<usize> {
        let row = self.rows.get(self.outer.locate(&key.0)?)?;
        let rank = Line::<T, D>::rank(row.origin, key.1);
        (rank < row.len).then_some(row.start.wrapping_add(rank))
    }

    fn key_at(&self, cell: usize) -> Self::Key {
        let at = self.rows.partition_point(|row| row.start <= cell) - 1;
        let row = &self.rows[at];
        (self.outer.key_at(at), Line::<T, D>::ranked(row.origin, cell - row.start))
    }

    fn emptied(&self) -> Self {
        Ragged { rows: Arc::default(), total: 0, ..self.clone() }
    }

    fn ranges(&self) -> String {
        let ends = self.ends.map(|[a, b]| format!(", from {} to {}", a.ranges(), b.ranges()));
        self.outer.ranges() + &ends.unwrap_or_default()
    }

    fn stray(&self, key: &Self::Key) -> Option<String> {
        self.outer.stray(&key.0).or_else(|| {
            let (row, [line, _]) = (self.rows.get(self.outer.locate(&key.0)?)?, self.ends?);
            if row.len == 0 {
                return Some(format!(
                    "{} = {:?} is outside its range, which is empty",
                    line.name, key.1
                ));
            }
            let far = Line::<T, D>::ranked(row.origin, row.len - 1);
            let end = row.origin.max(far).plus((!line.closed).into());
            Line::<T, D>::between(line.name, row.origin.min(far), end, line.closed).stray(&key.1)
        })
    }

    #[inline(always)]
    fn layer_count(&self) -> usize {
        self.outer.layer_count()
    }

    #[inline(always)]
    fn layer_start(&self, layer: usize) -> usize {
        self.row_start(self.outer.layer_start(layer))
    }

    #[inline(always)]
    fn layer_len(&self, layer: usize) -> usize {
        self.layer_start(layer + 1) - self.layer_start(layer)
    }

    #[inline(always)]
    fn layers_between(earlier: &Self::Key, key: &Self::Key) -> usize {
        Outer::layers_between(&earlier.0, &key.0)
    }

    #[inline(always)]
    fn locate_in_layer(&self, key: &Self::Key) -> Option<usize> {
        let first_row = self.outer.locate(&key.0)? - self.outer.locate_in_layer(&key.0)?;
        Some(self.locate(key)? - self.row_start(first_row))
    }

    #[inline(always)]
    fn visit(
        &self,
        layer: usize,
        part: Range<usize>,
        mut each: impl FnMut(usize, Self::Key) -> bool,
    ) -> bool {
        let (first_row, first_cell) = (self.outer.layer_start(layer), self.layer_start(layer));
        self.outer.visit(
            layer,
            0..usize::MAX,
            #[inline(always)]
            |row, outer| {
                let Row { start, len, origin } = self.rows[first_row + row];
                visit_row(
                    &part,
                    start - first_cell,
                    len,
                    #[inline(always)]
                    |at| {
                        let key = (Outer::copy(&outer), Line::<T, D>::ranked(origin, at));
                        each(start - first_cell + at, key)
                    },
                )
            },
        )
    }

    fn on_in_row(key: &Self::Key, steps: usize) -> Option<Self::Key> {
        <(Outer, Line<T, D>)>::on_in_row(key, steps)
    }

    fn positions_of(key: &Self::Key) -> [isize; 2] {
        <(Outer, Line<T, D>)>::positions_of(key)
    }

    /// A new row gets the range of the row before it.
    fn stretch_to(&mut self, key: &Self::Key) {
        let (mut outer, mut row, ends) = (self.outer.clone(), 0, self.ends);
        let Some([mut line, _]) = ends else { return };
        outer.stretch_to(&key.0);
        let stretched = Ragged::new(outer, |outer_key| {
            row = self.outer.locate(&outer_key).unwrap_or(row);
            (line.origin, line.len) = (self.rows[row].origin, self.rows[row].len);
            line.stretch_to(&key.1);
            line
        });
        *self = Ragged { ends, ..stretched };
    }
}

impl<X: Discrete, DX: Direction, Y: Discrete, DY: Direction> Planar for Ragged<Line<X, DX>, Y, DY> {
    type X = X;
    type DX = DX;
    type Y = Y;
    type DY = DY;

    fn hull(&self) -> Hull<Self> {
        (self.outer, Line::through("", self.extent.0, self.extent.1))
    }

    #[inline(always)]
    fn row_in(&self, hull: &Hull<Self>, x: usize) -> Range<usize> {
        let Row { origin, len, .. } = self.rows[x];
        let first = if len == 0 { 0 } else { hull.1.rank_of(origin) };
        first..first + len
    }
}
