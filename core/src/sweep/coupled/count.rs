//! The lanes that a `Finite` key makes, which only rustc can count.

use std::marker::PhantomData;

use crate::key::finite::Finite;
use crate::shape::Up;
use crate::shape::finite_axis::FiniteAxis;

/// Knows the values of `T`. A key that is not `Finite` has its own error, and to give no second one
/// it gets [`Uncounted`]'s items.
pub struct Counted<T>(PhantomData<T>);

impl<T: Finite> Counted<T> {
    pub const VALUES: usize = T::__COUNT;

    #[inline(always)]
    pub fn lane_axis() -> FiniteAxis<T, Up> {
        FiniteAxis::new("")
    }
}

pub trait Uncounted {
    const VALUES: usize = usize::MAX;

    fn lane_axis<R>() -> R {
        unreachable!()
    }
}

impl<T> Uncounted for Counted<T> {}

/// How many lanes a cell gets for keys with this many values; none if they are too many.
pub const fn lanes_for(values: usize) -> usize {
    if values <= 8 { values } else { 0 }
}
