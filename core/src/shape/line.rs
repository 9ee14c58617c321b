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
