//! Looks for bounds that would take many of the hashed keys, and that their states pay for.

use std::ops::Range;

use super::bounds::{Bounds, MOST_AXES, Span};
use super::pages::{Pages, Sizes};

/// So many keys, or pages, stand for all until a guess looks good.
const SAMPLE: usize = 32;

/// How many of those to leave out at each end of an axis, so that outliers do not spoil a dense crowd.
const TRIMS: [usize; 3] = [0, 2, 8];

/// How many eighths a side grows by. The second serves where several short axes would each double.
const GROWTHS: [usize; 2] = [8, 1];

/// An axis leans only if that makes it so many times shorter.
const GAIN_OF_LEANING: u64 = 3;

/// What a review needs of a table.
pub(super) trait States {
    fn hashed(&self) -> usize;
    /// Gives `each` the coordinates of the first so many hashed keys.
    fn each_hashed(&self, keys: usize, each: &mut dyn FnMut(&[i64]));
    /// Opens the pages of those in `bounds`, and returns how many they are.
    fn open_pages(&self, bounds: &Bounds, pages: &Pages) -> usize;
    /// `cells` of the array, without the vacant ones at either end.
    fn trimmed(&self, cells: Range<usize>) -> Range<usize>;
}

pub(super) struct Review<'a> {
    pub(super) bounds: &'a Bounds,
    pub(super) pages: &'a Pages,
    pub(super) states: &'a dyn States,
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
const NO_EXTENT: Extent = [[i64::MAX, i64::MIN]; MOST_AXES];

fn places(bounds: &Bounds, key: &[i64], mut each: impl FnMut(usize, i64)) {
    let mut before = 0;
    for (axis, (&coordinate, span)) in key.iter().zip(&bounds.0).enumerate() {
        each(axis, span.get().place(before, coordinate));
        before = coordinate;
    }
}

fn extend(extent: &mut Extent, bounds: &Bounds, key: &[i64]) {
    places(bounds, key, |axis, at| {
        extent[axis] = [extent[axis][0].min(at), extent[axis][1].max(at)];
    });
}

impl Review<'_> {
    /// The old bounds, widened.
    pub(super) fn wider(&self) -> Option<Proposal> {
        let (mut sample, mut taken) = ([[0; SAMPLE]; MOST_AXES], 0);
        self.states.each_hashed(SAMPLE, &mut |key| {
            places(self.bounds, key, |axis, at| sample[axis][taken] = at);
            taken += 1;
        });
        for axis in &mut sample[..self.axes] {
            axis[..taken].sort_unstable();
        }
        TRIMS.into_iter().filter(|trim| 2 * trim < taken).find_map(|trim| {
            let mut extent = sample.each_ref().map(|axis| [axis[trim], axis[taken - 1 - trim]]);
            let (_, cells) = self.around(self.bounds, &extent, GROWTHS[1])?;
            // The fewer keys that trimmed bounds would take must pay for them.
            let taken_about = self.states.hashed() / taken * (taken - 2 * trim);
            (trim == 0 || self.sizes.is_dense(cells, self.held + taken_about)).then_some(())?;
            if trim == 0 && taken < self.states.hashed() {
                self.states
                    .each_hashed(usize::MAX, &mut |key| extend(&mut extent, self.bounds, key));
            }
            GROWTHS
                .into_iter()
                .find_map(|eighths| self.judged(self.around(self.bounds, &extent, eighths)?))
        })
    }

    /// Bounds round all the states, if they are better with other slopes.
    pub(super) fn leaning_otherwise(&self) -> Option<Proposal> {
        let leaning = |slope| Bounds(std::array::from_fn(|_| Span::empty(slope).into()));
        let mut tries = [0, 1, -1].map(|slope| (leaning(slope), NO_EXTENT));
        self.each_outermost(SAMPLE, &mut |key| {
            for (bounds, extent) in &mut tries {
                extend(extent, bounds, key);
            }
        });
        let (bounds, mut extent) = (leaning(0), tries[0].1);
        for (axis, ends) in extent.iter_mut().enumerate().take(self.axes).skip(1) {
            let cost = |(bounds, extent): &&(Bounds, Extent)| {
                let handicap = if bounds.0[axis].get().slope == 0 { 1 } else { GAIN_OF_LEANING };
                extent[axis][1].abs_diff(extent[axis][0]).saturating_add(1).saturating_mul(handicap)
            };
            let best = tries.iter().min_by_key(cost)?;
            bounds.0[axis].set(best.0.0[axis].get());
            *ends = best.1[axis];
        }
        let is_new = |axis: usize| bounds.0[axis].get().slope != self.bounds.0[axis].get().slope;
        (0..self.axes).any(is_new).then(|| self.around(&bounds, &extent, 0))??;
        self.each_outermost(usize::MAX, &mut |key| extend(&mut extent, &bounds, key));
        self.judged(self.around(&bounds, &extent, 0)?)
    }

    /// Gives `each` so many hashed keys, and the ends of the rows in so many pages.
    fn each_outermost(&self, most: usize, each: &mut dyn FnMut(&[i64])) {
        self.states.each_hashed(most, each);
        for page in self.pages.open_cells().step_by(self.pages.opened().div_ceil(most).max(1)) {
            let rows = self.bounds.rows(self.axes - 1..self.axes, page);
            for row in rows.map(|row| self.states.trimmed(row)).filter(|row| !row.is_empty()) {
                for cell in [row.start, row.end - 1] {
                    each(&self.bounds.coordinates(self.axes, cell)[..self.axes]);
                }
            }
        }
    }

    /// Wider bounds and their cells, unless those are far too many.
    fn around(&self, bounds: &Bounds, extent: &Extent, eighths: usize) -> Option<(Bounds, usize)> {
        let wider = bounds.clone();
        for (span, &ends) in wider.0[..self.axes].iter().zip(extent) {
            span.set(span.get().widened(ends, eighths)?);
        }
        let cells = wider.cells(self.axes)?;
        self.sizes.may_fit(cells, self.held + self.states.hashed()).then_some((wider, cells))
    }

    fn judged(&self, (bounds, cells): (Bounds, usize)) -> Option<Proposal> {
        let pages = Pages::untouched(cells, self.sizes);
        let taken = self.states.open_pages(&bounds, &pages);
        let states = self.held + taken;
        if taken == 0 || taken < self.states.hashed() / 4 || !self.sizes.may_fit(cells, states) {
            return None;
        }
        let is_dense = self.sizes.is_dense(cells, states);
        if is_dense && bounds != *self.bounds {
            pages.open(0..cells);
        } else if pages.is_paid_for(states, self.sizes) {
            self.each_part(&bounds, &mut |part, to| pages.open(to..to + part.len()));
        }
        pages.is_paid_for(states, self.sizes).then_some(Proposal { bounds, pages, cells, is_dense })
    }

    /// Gives `each` every stretch of the array's states, with its first cell in the `new` bounds.
    pub(super) fn each_part(&self, new: &Bounds, each: &mut dyn FnMut(Range<usize>, usize)) {
        let parts =
            self.pages.open_cells().flat_map(|page| self.bounds.parts(new, self.axes, page));
        for part in parts.map(|part| self.states.trimmed(part)).filter(|part| !part.is_empty()) {
            each(part.clone(), self.bounds.cell_in(new, self.axes, part.start));
        }
    }
}
