//! The axis of a `Finite` key: every value of its type.

use std::hash::Hasher;
use std::marker::PhantomData;

use super::{Axis, Direction, Shape};
use crate::key::finite::Finite;
use crate::key::identity::Identity;
use crate::key::mixer::Mixer;

pub struct FiniteAxis<T, D> {
    name: &'static str,
    marker: PhantomData<fn() -> (T, D)>,
}

impl<T: Finite, D: Direction> FiniteAxis<T, D> {
    #[inline]
    pub fn new(name: &'static str) -> Self {
        FiniteAxis { name, marker: PhantomData }
    }

    /// Turns an index into a cell, and back.
    #[inline(always)]
    fn oriented(index: usize) -> usize {
        if D::DOWN { T::__COUNT - 1 - index } else { index }
    }
}

impl<T, D> Clone for FiniteAxis<T, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, D> Copy for FiniteAxis<T, D> {}

/// By index, so that a `Finite` key needs no `Hash`, `Eq` or `Clone`.
impl<T: Finite, D> Identity for FiniteAxis<T, D> {
    type Key = T;

    #[inline]
    fn mix(key: &T, state: &mut Mixer) {
        state.write_usize(key.__index());
    }

    #[inline]
    fn same(a: &T, b: &T) -> bool {
        a.__index() == b.__index()
    }

    #[inline(always)]
    fn copy(key: &T) -> T {
        T::__from_index(key.__index())
    }
}

impl<T: Finite, D: Direction> Shape for FiniteAxis<T, D> {
    #[inline(always)]
    fn cells(&self) -> usize {
        T::__COUNT
    }

    #[inline(always)]
    fn locate(&self, key: &T) -> Option<usize> {
        // Anyone can implement `Finite`. For a derived impl the check folds away.
        Some(key.__index()).filter(|&index| index < T::__COUNT).map(Self::oriented)
    }

    #[inline(always)]
    fn key_at(&self, cell: usize) -> T {
        T::__from_index(Self::oriented(cell))
    }

    fn positions_of(key: &T) -> [isize; 2] {
        [isize::try_from(Self::oriented(key.__index())).unwrap_or(0); 2]
    }

    fn emptied(&self) -> Self {
        *self
    }

    fn ranges(&self) -> String {
        format!("{} with {} values", self.name, T::__COUNT)
    }

    fn stray(&self, _: &T) -> Option<String> {
        None
    }

    #[inline(always)]
    fn layers_between(earlier: &T, key: &T) -> usize {
        Self::oriented(key.__index()).wrapping_sub(Self::oriented(earlier.__index()))
    }
}

impl<T: Finite, D: Direction> Axis for FiniteAxis<T, D> {}
