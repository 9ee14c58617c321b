//! `monotone!`: a chain that looks only at the candidates that can still win.
//!
//! The user vouches that, from one state to the next, the ends of the range never move back, and a
//! later `k` that is strictly better stays so. Then the first best `k`, the *winner*, never moves back
//! either, and the winners of other states bound a state's own. The schedules in
//! `sweep/schedules/guided` choose which states to visit first, and pass their bounds on in a [`Guide`].

pub(crate) mod winners;

use std::cell::Cell;

use super::reducers::{Extreme, outdoes};
use super::terms::{Answered, MarkedChain};
use crate::facts::rarely;
use crate::key::discrete::Discrete;

/// The least and the greatest `k` to look at. Each is given as its *position*, whatever its type.
pub(crate) type Bounds = (isize, isize);

pub(crate) const UNBOUNDED: Bounds = (-isize::MAX, isize::MAX);
pub(crate) const NO_CANDIDATES: Bounds = (isize::MAX, -isize::MAX);

/// What a schedule and one marker tell each other about one run of the body.
#[derive(Default)]
pub struct Guide {
    /// The candidates to look at: two stretches, the earlier first. One that no later state bounds may stand alone as the second.
    windows: Cell<[Bounds; 2]>,
    /// In a *trial* the windows may leave the winner out, and the body is left at the marker.
    is_trial: Cell<bool>,
    /// The first best of the candidates that were looked at.
    pub(crate) winner: Cell<Option<isize>>,
    /// The ends of the chain's range, if it was reached and is not empty.
    pub(crate) ends: Cell<Option<Bounds>>,
}

impl Guide {
    #[inline(always)]
    pub(crate) fn direct(&self, windows: [Bounds; 2], is_trial: bool) {
        self.windows.set(windows);
        self.is_trial.set(is_trial);
        self.winner.set(None);
        self.ends.set(None);
    }

    /// The candidates that later states may have ruled out. `None` if only earlier ones have set the bounds.
    #[inline(always)]
    pub(super) fn doubt(&self) -> Option<Doubt> {
        let ([near, far], (first, last)) = (self.windows.get(), self.ends.get()?);
        let place = |edge: isize| edge.clamp(first, last + 1).abs_diff(first);
        let (places, edges) = if near == NO_CANDIDATES {
            return None;
        } else if far == NO_CANDIDATES {
            let is_inside = |edge| (first..=last).contains(&edge);
            let edge = |edge| if is_inside(edge) { place(edge) } else { usize::MAX };
            ((0, place(UNBOUNDED.1)), [edge(near.0), edge(near.1)])
        } else {
            ((place(near.1), place(far.0)), [place(near.1), place(far.0)])
        };
        (edges != [usize::MAX; 2]).then_some(Doubt { places, edges })
    }
}

/// Places in a chain's range, and those among them where a bound falls.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// The first, and the one after the last.
    pub(super) places: (usize, usize),
    pub(super) edges: [usize; 2],
}

/// The positions of `count` values from `first` on, if there is room for them and for sums of two.
#[inline(always)]
fn positions<K: Discrete>(first: K, count: usize) -> Option<Bounds> {
    let is_negative = first < K::zero();
    let distance = if is_negative { K::zero().gap(first) } else { first.gap(K::zero()) };
    let low =
        isize::try_from(distance).ok().filter(|_| (distance | count) >> (usize::BITS - 3) == 0)?;
    let low = if is_negative { -low } else { low };
    Some((low, low.wrapping_add_unsigned(count) - 1))
}

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>, const MAX: bool> MarkedChain<K, F, Extreme<MAX>> {
    /// `None` after a trial.
    #[inline(always)]
    pub(crate) fn following(self, guide: &Guide) -> Option<Answered<K, F, Extreme<MAX>, T>> {
        let (count, is_trial) = (self.terms.count, guide.is_trial.get());
        let ends = positions(self.terms.first, count).filter(|_| count > 0);
        let (first, last) = ends.unwrap_or((0, -1));
        let place = |position: isize| 0usize.wrapping_add_signed(position - first);
        let [mut near, far] = guide.windows.get().map(
            #[inline(always)]
            |(low, high)| {
                let (low, high) = (low.max(first), high.min(last));
                if low <= high { place(low)..place(high) + 1 } else { 0..0 }
            },
        );
        // Bounds that cross must not make a range look empty.
        if near.is_empty() && far.is_empty() && !is_trial {
            rarely();
            near = 0..count;
        }
        let best = match (self.terms.first_best::<MAX>(near), self.terms.first_best::<MAX>(far)) {
            (Some(near), Some(far)) => {
                Some(if outdoes::<T, MAX>(&far.0, &near.0) { far } else { near })
            }
            (near, far) => near.or(far),
        };
        guide.ends.set(ends);
        guide.winner.set(ends.and(best.as_ref()).map(|best| first.wrapping_add_unsigned(best.1)));
        (count == 0 || !is_trial).then(|| Answered { chain: self, whole: best.map(|best| best.0) })
    }
}
