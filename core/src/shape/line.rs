//! The axis of a key with a range.

use std::marker::PhantomData;

use super::{Axis, Direction, Shape, identity_as};
use crate::facts::rarely;
use crate::key::discrete::Discrete;
use crate::key::identity::{ByValue, Identity};
use crate::key::mixer::Mixer;

#[derive(Clone, Copy)]
pub struct Line<T, D> {
    /// The key of cell 0.
    pub(crate) origin: T,
    pub(crate) len: usize,
    pub(crate) name: &'static str,
    pub(crate) start: T,
    pub(crate) end: T,
    pub(crate) closed: bool,
    direction: PhantomData<D>,
}

impl<T: Discrete, D: Direction> Line<T, D> {
    /// `start..end`
    #[inline(always)]
    pub fn until(name: &'static str, start: T, end: T) -> Self {
        Self::between(name, start, end, false)
    }

    /// `start..=end`
    #[inline(always)]
    pub fn through(name: &'static str, start: T, end: T) -> Self {
        Self::between(name, start, end, true)
    }

    #[inline(always)]
    pub(crate) fn between(name: &'static str, start: T, end: T, closed: bool) -> Self {
        // Sweeps rely on keys being in order of rank, which they would not be from any other start.
        let start = if D::FROM_ZERO { T::zero() } else { start };
        let len = if start <= end { end.gap(start).saturating_add(closed.into()) } else { 0 };
        let origin = if D::DOWN { end.minus((!closed).into()) } else { start };
        Line { origin, len, name, start, end, closed, direction: PhantomData }
    }

    /// Starts at the base case `key + added` of calls that go down, unless the `root` lies below that.
    /// It must not be [`FromZero`](super::FromZero).
    #[inline(always)]
    pub fn starting_at(self, (key, added): (T, isize), root: Option<T>) -> Self {
        let base = key.shifted(added);
        let is_met = self.locate(&base).is_some() && root.is_none_or(|root| base <= root);
        if is_met { Self::between(self.name, base, self.end, self.closed) } else { self }
    }

    /// The same for calls that go up.
    #[inline(always)]
    pub fn ending_at(self, (key, added): (T, isize), root: Option<T>) -> Self {
        let base = key.shifted(added);
        let is_met = self.locate(&base).is_some() && root.is_none_or(|root| root <= base);
        if is_met { Self::between(self.name, self.start, base, true) } else { self }
    }

    /// The right ends of the intervals from `left` that are at least `shortest` long. All, if there is no such length.
    #[inline(always)]
    pub fn right_of(self, left: T, shortest: Option<usize>) -> Self {
        match shortest {
            Some(len) if is_interval(left, self.end, len) => {
                Self::between(self.name, self.start.max(left.plus(len)), self.end, self.closed)
            }
            Some(_) => Line { len: 0, ..self },
            None => self,
        }
    }

    /// The same for left ends.
    #[inline(always)]
    pub fn left_of(self, right: T, shortest: Option<usize>) -> Self {
        match shortest {
            Some(len) if !is_interval(self.start, right, len) => Line { len: 0, ..self },
            Some(len) if right.minus(len) < self.end => {
                Self::between(self.name, self.start, right.minus(len), true)
            }
            _ => self,
        }
    }

    /// How many steps along the axis `key` lies past `origin`.
    #[inline(always)]
    pub(crate) fn rank(origin: T, key: T) -> usize {
        let origin = if D::FROM_ZERO { T::zero() } else { origin };
        Self::layers_between(&origin, &key)
    }

    #[inline(always)]
    pub(crate) fn rank_of(&self, key: T) -> usize {
        Self::rank(self.origin, key)
    }

    /// The inverse of [`Line::rank`].
    #[inline(always)]
    pub(crate) fn ranked(origin: T, rank: usize) -> T {
        let origin = if D::FROM_ZERO { T::zero() } else { origin };
        if D::DOWN { origin.minus(rank) } else { origin.plus(rank) }
    }

    /// Whether `key` lies past `origin`, however far.
    #[inline(always)]
    pub(crate) fn is_past(origin: T, key: T) -> bool {
        if D::DOWN { key < origin } else { key > origin }
    }

    fn written(&self) -> String {
        format!("{:?}..{}{:?}", self.start, if self.closed { "=" } else { "" }, self.end)
    }
}

/// Whether `left..right` is at least `shortest` long.
#[inline(always)]
pub fn is_interval<T: Discrete>(left: T, right: T, shortest: usize) -> bool {
    left <= right && right.gap(left) >= shortest
}

impl<T: Discrete, D> Identity for Line<T, D> {
    identity_as!(ByValue<T>);
}

impl<T: Discrete, D: Direction> Shape for Line<T, D> {
    #[inline(always)]
    fn cells(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn locate(&self, key: &T) -> Option<usize> {
        let rank = self.rank_of(*key);
        if rank >= self.len {
            rarely();
            return None;
        }
        Some(rank)
    }

    #[inline(always)]
    fn key_at(&self, cell: usize) -> T {
        Self::ranked(self.origin, cell)
    }

    fn emptied(&self) -> Self {
        Line { len: 0, ..*self }
    }

    fn ranges(&self) -> String {
        format!("{} in {}", self.name, self.written())
    }

    fn stray(&self, key: &T) -> Option<String> {
        let outside = self.locate(key).is_none();
        outside.then(|| format!("{} = {key:?} is outside {}", self.name, self.written()))
    }

    #[inline(always)]
    fn layers_between(earlier: &T, key: &T) -> usize {
        if D::DOWN { earlier.gap(*key) } else { key.gap(*earlier) }
    }

    fn on_in_row(key: &T, steps: usize) -> Option<T> {
        Some(if D::DOWN { key.minus(steps) } else { key.plus(steps) })
    }

    fn positions_of(&key: &T) -> [isize; 2] {
        let (zero, far) = (T::zero(), isize::MAX / 8);
        let distance = isize::try_from(key.max(zero).gap(key.min(zero))).unwrap_or(far).min(far);
        [if Self::is_past(zero, key) { distance } else { -distance }; 2]
    }

    fn stretch_to(&mut self, &key: &T) {
        let Some(last) = self.len.checked_sub(1).map(|cell| self.key_at(cell)) else { return };
        let is_before = Self::is_past(key, self.origin);
        let (near, far) = if is_before { (key, self.origin) } else { (last, key) };
        let steps = Self::layers_between(&near, &far);
        if Self::is_past(near, far) && steps <= 1 + self.len / 8 && !(is_before && D::FROM_ZERO) {
            self.origin = if is_before { key } else { self.origin };
            self.len = self.len.saturating_add(steps);
        }
    }
}

impl<T: Discrete, D: Direction> Axis for Line<T, D> {
    fn end_at(&mut self, key: &T) {
        self.len = self.len.min(self.rank_of(*key).saturating_add(1));
    }
}
