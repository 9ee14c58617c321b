//! Looks for wider bounds that would take many of the hashed keys, and that their states pay for.

use std::cell::Cell;

use super::bounds::{Bounds, MOST_AXES};
use super::pages::{Pages, Sizes};

/// Sparse keys are told by so many of them.
pub(super) const SAMPLE: usize = 32;

/// How many of those to leave out at each end of an axis, so that outliers do not spoil a dense crowd.
const TRIMS: [usize; 3] = [0, 2, 8];

/// How many eighths a side grows by. The second serves where several short axes would each double.
const GROWTHS: [usize; 2] = [8, 1];

/// The keys in the hash table.
pub(super) trait Strays {
    fn count(&self) -> usize;
    /// Gives `each` the axis and the value of every coordinate of the first so many.
    fn each_coordinate(&self, keys: usize, each: &mut dyn FnMut(usize, i64));
    /// Opens the pages of those in `bounds`, and returns how many they are.
    fn open_pages(&self, bounds: &Bounds, pages: &Pages) -> usize;
}

pub(super) struct Review<'a> {
    pub(super) bounds: &'a Bounds,
    pub(super) pages: &'a Pages,
    pub(super) strays: &'a dyn Strays,
    pub(super) axes: usize,
    pub(super) sizes: Sizes,
    /// The states in the array.
    pub(super) held: usize,
}

pub(super) struct Proposal {
    pub(super) bounds: Bounds,
    pub(super) pages: Pages,
    pub(super) cells: usize,
    /// Whether all its pages are paid for.
    pub(super) is_dense: bool,
}

/// The least and the most along each axis.
type Extent = [[i64; 2]; MOST_AXES];

impl Review<'_> {
    pub(super) fn proposal(&self) -> Option<Proposal> {
        let (mut sample, mut taken) = ([[0; SAMPLE]; MOST_AXES], [0; MOST_AXES]);
        self.strays.each_coordinate(SAMPLE, &mut |axis, coordinate| {
            sample[axis][taken[axis]] = coordinate;
            taken[axis] += 1;
        });
        let taken = taken[0];
        for axis in &mut sample[..self.axes] {
            axis[..taken].sort_unstable();
        }
        TRIMS.into_iter().filter(|trim| 2 * trim < taken).find_map(|trim| {
            let mut extent = sample.each_ref().map(|axis| [axis[trim], axis[taken - 1 - trim]]);
            self.around(&extent, GROWTHS[1])?;
            if trim == 0 && taken < self.strays.count() {
                self.strays.each_coordinate(usize::MAX, &mut |axis, at| {
                    extent[axis] = [extent[axis][0].min(at), extent[axis][1].max(at)];
                });
            }
            GROWTHS.into_iter().find_map(|eighths| self.judged(self.around(&extent, eighths)?))
        })
    }

    /// Bounds and their cells, unless those are far too many.
    fn around(&self, extent: &Extent, eighths: usize) -> Option<(Bounds, usize)> {
        let wider = self.bounds.clone();
        for (span, &ends) in wider.0[..self.axes].iter().zip(extent) {
            Cell::set(span, span.get().widened(ends, eighths)?);
        }
        let cells = wider.cells(self.axes)?;
        self.sizes.may_fit(cells, self.held + self.strays.count()).then_some((wider, cells))
    }

    fn judged(&self, (bounds, cells): (Bounds, usize)) -> Option<Proposal> {
        let pages = Pages::untouched(cells, self.sizes);
        let taken = self.strays.open_pages(&bounds, &pages);
        let states = self.held + taken;
        if taken == 0 || taken < self.strays.count() / 4 || !self.sizes.may_fit(cells, states) {
            return None;
        }
        let is_dense = self.sizes.is_dense(cells, states);
        if is_dense && bounds.0 != self.bounds.0 {
            pages.open(0..cells);
        } else {
            for old in self.pages.open_cells() {
                for (part, to) in self.bounds.parts_in(&bounds, self.axes, old) {
                    pages.open(to..to + part.len());
                }
            }
        }
        pages.is_paid_for(states, self.sizes).then_some(Proposal { bounds, pages, cells, is_dense })
    }
}
