//! A row that reads itself, as with the convex hull trick. A cell's candidates exist only once the
//! cells before it are finished, so no cell can be filled early. But it can be given a *trial*: its body
//! runs as far as the marker, which looks at some of the candidates that exist, and keeps the best.
//!
//! A first trial with no candidates finds the cells that reach a marker, its *entrants*, and the ends
//! of their ranges. Number those from 1, and let `s` be the lowest set bit of `n`. Before entrant `n + 1`
//! is filled, entrant `n + s` tries the candidates that have come to exist since its last trial. Then
//! `n + s/2`, `n + s/4` and so on have their first, each between the winner of `n` and the best so far
//! of the one before it. The last of these is `n + 1`, whose candidates all exist. That is `n log n` terms.
//!
//! An entrant whose range begins past the candidates that exist has no best so far, and bounds nothing.

use super::{GuidedReader, list_row, new_guides};
use crate::frames::Caller;
use crate::markers::monotone::winners::KeptWinners;
use crate::markers::monotone::{Bounds, Guide, UNBOUNDED};
use crate::shape::Shape;
use crate::sweep::recovery::Calls;
use crate::sweep::run::Sweep;
use crate::sweep::schedules::nested_loops::EarlierCells;
use crate::table::recur::inlined;

const NO_CANDIDATES: Bounds = (UNBOUNDED.1, UNBOUNDED.0);

/// Positions here rise along the row. If its key falls, they are the marker's own, negated.
struct Entrant {
    /// Its place in the row.
    at: usize,
    /// The last of its candidates.
    end: isize,
    best: Option<isize>,
}

/// One marker's entrants in a row.
struct Contest<const DOWN: bool> {
    entrants: Vec<Entrant>,
    finished: usize,
    /// The latest winner.
    low: isize,
}

impl<const DOWN: bool> Contest<DOWN> {
    #[inline(always)]
    fn oriented((low, high): Bounds) -> Bounds {
        if DOWN { (-high, -low) } else { (low, high) }
    }

    #[inline(always)]
    fn signed(position: isize) -> isize {
        if DOWN { -position } else { position }
    }

    /// Holds the trials that are due before the cell `at`. Returns that cell's bounds and its best so far.
    #[inline(always)]
    fn lead_up_to(
        &mut self,
        at: usize,
        guide: &Guide,
        run: impl Fn(usize) -> Option<()>,
    ) -> Option<(Bounds, Option<isize>)> {
        let (n, entrants) = (self.finished, &mut self.entrants[..]);
        let Some(end) = entrants.get(n).filter(|next| next.at == at).map(|next| next.end) else {
            return Some((Self::oriented((self.low, UNBOUNDED.1)), None));
        };
        self.finished += 1;
        let mut stride = if n == 0 { entrants.len().next_power_of_two() } else { 1 << n.trailing_zeros() };
        let new = if n == 0 { self.low } else { entrants[n - stride].end + 1 };
        let mut bounds = (new.max(self.low), end);
        while stride > 1 {
            if let Some(entrant) = entrants.get_mut(n + stride - 1) {
                guide.direct(Self::oriented(bounds), entrant.best.map(Self::signed), true);
                run(entrant.at)?;
                entrant.best = guide.winner.get().map(Self::signed);
                bounds.1 = entrant.best.unwrap_or(bounds.1);
            }
            (bounds.0, stride) = (self.low, stride / 2);
        }
        guide.direct(NO_CANDIDATES, None, true);
        Some((Self::oriented(bounds), entrants[n].best.map(Self::signed)))
    }
}

impl<S: Shape, V: Clone, F, D> Sweep<'_, S, V, F, D> {
    pub fn by_trials<const DOWN: bool, const MARKERS: usize>(
        &self,
        kept: Option<&KeptWinners>,
        body: impl Fn(&Calls<'_, S, V, GuidedReader<'_, EarlierCells<'_, S, V>>>, Caller<'_>, S::Key) -> V,
    ) {
        let (worker, shape) = (&self.run.worker, self.run.worker.shape);
        let mut values = self.run.padded(self.run.retainer(0).wanted.end);
        let (guides, mut keys, mut first) = (&new_guides::<MARKERS>(), Vec::new(), 0);
        let run = inlined(
            #[inline(never)]
            |finished: &[V], key: &S::Key| {
                let reader = GuidedReader { reader: EarlierCells { shape, finished }, guides };
                worker.recovery.careful().result_of(&body, reader, S::copy(key))
            },
        );
        let rest_guides = || guides.iter().for_each(|guide| guide.direct(NO_CANDIDATES, None, true));
        while first < values.len() {
            list_row(shape, first..values.len(), &mut keys);
            let mut contests: [Contest<DOWN>; MARKERS] =
                std::array::from_fn(|_| Contest { entrants: Vec::new(), finished: 0, low: UNBOUNDED.0 });
            for (at, key) in keys.iter().enumerate() {
                rest_guides();
                if run(&values[..first], key).is_none() {
                    return;
                }
                for (contest, guide) in contests.iter_mut().zip(guides) {
                    let end = guide.ends.get().map(|ends| Contest::<DOWN>::oriented(ends).1);
                    contest.entrants.extend(end.map(|end| Entrant { at, end, best: None }));
                }
            }
            for (at, key) in keys.iter().enumerate() {
                let (finished, mut last) = (&values[..first + at], [(UNBOUNDED, None); MARKERS]);
                rest_guides();
                for (marker, contest) in contests.iter_mut().enumerate() {
                    let trial = |at: usize| run(finished, &keys[at]).map(drop);
                    let Some(found) = contest.lead_up_to(at, &guides[marker], trial) else { return };
                    last[marker] = found;
                }
                for (guide, (bounds, best)) in guides.iter().zip(last) {
                    guide.direct(bounds, best, false);
                }
                let Some(value) = run(finished, key) else { return };
                values[first + at] = value;
                for (contest, guide) in contests.iter_mut().zip(guides) {
                    contest.low = guide.winner.get().map_or(contest.low, Contest::<DOWN>::signed);
                }
                if let Some(kept) = kept {
                    kept.keep_winners(first + at, guides);
                }
                #[cfg(not(bundled))]
                worker.pace.spend(1);
            }
            first += keys.len();
        }
        self.run.offer_all(values);
    }
}
