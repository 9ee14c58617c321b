//! The fronts that are held, which take turns.

use std::mem::{swap, take};
use std::ops::Range;

use super::fill::{Front, HeldFront, Piece, Work};
use super::layout::{Layout, Planes};
use crate::shape::planar::{Hull, Planar};
use crate::sweep::machine::instructions::with_baseline;
use crate::sweep::machine::interior::Stretch;
use crate::sweep::run::Worker;

pub(super) const CACHE_LINE: usize = 64;

/// The latest fronts, or of each the part from `y = origin` on.
pub(crate) struct Fronts<'a, V, const DEPTH: usize> {
    pub(crate) origin: usize,
    /// The nearest first.
    earlier: [HeldFront<'a, V>; DEPTH],
    pub(crate) newest: HeldFront<'a, V>,
    layout: Layout<V>,
}

impl<'a, V: Clone, const DEPTH: usize> Fronts<'a, V, DEPTH> {
    /// Divides `room`, which is at least `DEPTH + 1` times as long as `ys`. If there is enough to
    /// spare, the cell at place `first` of each front begins a cache line, which saves a tenth of the time.
    #[inline(always)]
    pub(crate) fn within(mut room: &'a mut [V], ys: Range<usize>, first: usize) -> Self {
        let spare = room.len() / (DEPTH + 1) - ys.len();
        let mut front = |_| {
            if let Some(skipped) = Some(room[first..].as_ptr().align_offset(CACHE_LINE))
                .filter(|&skipped| skipped <= spare)
            {
                room = &mut take(&mut room)[skipped..];
            }
            let (values, rest) = take(&mut room).split_at_mut(ys.len());
            room = rest;
            HeldFront { values, known: 0..0 }
        };
        Fronts {
            origin: ys.start,
            newest: front(0),
            earlier: std::array::from_fn(front),
            layout: Layout::Cells,
        }
    }

    #[inline(always)]
    pub(crate) fn turn(&mut self) {
        for front in &mut self.earlier {
            swap(front, &mut self.newest);
        }
    }

    /// Makes `values`, from `y` on, all that is known of the newest front, which is not in planes.
    #[inline]
    pub(crate) fn restore(&mut self, y: usize, values: &[V]) {
        self.newest.values[y - self.origin..][..values.len()].clone_from_slice(values);
        self.newest.known = y..y + values.len();
    }

    #[inline]
    pub(super) fn planes(&self) -> Option<&Planes<V>> {
        if let Layout::Planes(planes) = &self.layout { Some(planes) } else { None }
    }

    /// Puts a cell in the newest front.
    #[inline]
    pub(super) fn set_cell(&mut self, y: usize, cell: V) {
        let at = y - self.origin;
        match &self.layout {
            Layout::Planes(planes) => (planes.scatter)(self.newest.values, at, &[cell]),
            _ => self.newest.values[at] = cell,
        }
    }

    /// Rearranges the known cells if the loop has asked for planes. Returns whether it had.
    #[inline]
    pub(super) fn grant_planes(&mut self) -> bool {
        let Layout::Wanted(Planes { gather, scatter }) = self.layout else { return false };
        for front in self.earlier.iter_mut().chain([&mut self.newest]) {
            if !front.known.is_empty() {
                let (start, len) = (front.known.start - self.origin, front.known.len());
                let cells = front.values[start..][..len].to_vec();
                scatter(front.values, start, &cells);
            }
        }
        self.layout = Layout::Planes(Planes { gather, scatter });
        true
    }

    /// The known cells of the front before the newest.
    #[inline(always)]
    pub(crate) fn known_before(&self) -> Range<usize> {
        self.earlier[0].known.clone()
    }
}

/// The number of a front, and the `y` of some of its cells.
pub(crate) type Span = (usize, Range<usize>);

/// Adds cells to the newest front, whose known cells must end where these begin.
/// It stops at a cell that is lost.
pub(crate) type Extension<'a, P, V, const DEPTH: usize> =
    dyn Fn(&mut Fronts<'_, V, DEPTH>, &Worker<'_, P, V>, &Hull<P>, Span) + 'a;

/// The [`Extension`] for rows whose cells read each other.
#[inline(always)]
pub(crate) fn in_order<P: Planar, V: Clone, const DEPTH: usize>(
    fill: &impl Fn(Front<'_, P, V, DEPTH>),
) -> impl Fn(&mut Fronts<'_, V, DEPTH>, &Worker<'_, P, V>, &Hull<P>, Span) + '_ {
    move |Fronts { origin, earlier, newest, .. }, Worker { recovery, .. }, hull, (t, ys)| {
        let (origin, earlier) = (*origin, &*earlier);
        with_baseline(
            hull,
            fill,
            newest.values,
            &mut newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = Stretch { is_diagonal: false, t, ys };
                let piece = &mut Piece { hull, recovery, cells, origin, earlier, out, known };
                fill(Front(Work::Piece(piece)));
            },
        );
    }
}

/// The [`Extension`] for any other front.
#[inline(always)]
pub(crate) fn by_vectors<P: Planar, V: Clone, const DEPTH: usize, const DIAGONAL: bool>(
    fill: &impl Fn(Front<'_, P, V, DEPTH>),
) -> impl Fn(&mut Fronts<'_, V, DEPTH>, &Worker<'_, P, V>, &Hull<P>, Span) + '_ {
    move |Fronts { origin, earlier, newest, layout }, worker, hull, (t, ys)| {
        let (origin, earlier) = (*origin, &*earlier);
        let recovery = &worker.recovery;
        worker.level.run_loop(
            hull,
            fill,
            newest.values,
            &mut newest.known,
            #[inline(always)]
            move |hull, fill, out, known| {
                let cells = Stretch { is_diagonal: DIAGONAL, t, ys };
                let mut piece = Piece { hull, recovery, cells, origin, earlier, out, known };
                if DIAGONAL {
                    return fill(Front(Work::Diagonal(&mut (piece, layout))));
                }
                fill(Front(Work::Piece(&mut piece)));
            },
        );
    }
}
