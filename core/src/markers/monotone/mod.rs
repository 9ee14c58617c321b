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
use crate::key::discrete::Discrete;

/// The least and the greatest `k` to look at. Each is given as its *position*, whatever its type.
pub(crate) type Bounds = (isize, isize);

pub(crate) const UNBOUNDED: Bounds = (-isize::MAX, isize::MAX);

/// What a schedule and one marker tell each other about one run of the body.
#[derive(Default)]
pub struct Guide {
    bounds: Cell<Bounds>,
    /// In a *trial* the bounds may leave the winner out, and the body is left at the marker.
    is_trial: Cell<bool>,
    /// Going in, a further `k` to look at. Coming out, the first best of all those looked at.
    pub(crate) winner: Cell<Option<isize>>,
    /// The ends of the chain's range, if it was reached and is not empty.
    pub(crate) ends: Cell<Option<Bounds>>,
}

impl Guide {
    #[inline(always)]
    pub(crate) fn direct(&self, bounds: Bounds, best_so_far: Option<isize>, is_trial: bool) {
        self.bounds.set(bounds);
        self.is_trial.set(is_trial);
        self.winner.set(best_so_far);
        self.ends.set(None);
    }
}

/// The positions of `count` values from `first` on, if there is room for them and for sums of two.
#[inline(always)]
fn positions<K: Discrete>(first: K, count: usize) -> Option<Bounds> {
    let is_negative = first < K::zero();
    let distance = if is_negative { K::zero().gap(first) } else { first.gap(K::zero()) };
    let low = isize::try_from(distance).ok().filter(|_| (distance | count) < usize::MAX / 8)?;
    let low = if is_negative { -low } else { low };
    Some((low, low.wrapping_add_unsigned(count) - 1))
}

impl<K: Discrete, T: Ord, F: Fn(K) -> Option<T>, const MAX: bool> MarkedChain<K, F, Extreme<MAX>> {
    /// `None` after a trial.
    #[inline(always)]
    pub(crate) fn following(self, guide: &Guide) -> Option<Answered<K, F, Extreme<MAX>, T>> {
        let (count, is_trial, held) = (self.terms.count, guide.is_trial.get(), guide.winner.get());
        let ends = positions(self.terms.first, count).filter(|_| count > 0);
        let (first, last) = ends.unwrap_or((0, -1));
        let (low, high) = guide.bounds.get();
        let mut places = low.max(first).abs_diff(first)..high.clamp(first - 1, last).abs_diff(first - 1);
        // Bounds that cross must not make a range look empty.
        if places.is_empty() && held.is_none() && !is_trial {
            places = 0..count;
        }
        let mut best = self.terms.first_best::<MAX>(places);
        if let Some(place) = held.map(|held| held.abs_diff(first)).filter(|&place| place < count) {
            let term = self.terms.term_at(place)?;
            let is_beaten = best.as_ref().is_some_and(|(other, at)| {
                outdoes::<T, MAX>(other, &term) || *at < place && !outdoes::<T, MAX>(&term, other)
            });
            if !is_beaten {
                best = Some((term, place));
            }
        }
        guide.ends.set(ends);
        guide.winner.set(ends.and(best.as_ref()).map(|best| first.wrapping_add_unsigned(best.1)));
        (count == 0 || !is_trial).then(|| Answered { chain: self, whole: best.map(|best| best.0) })
    }
}
