//! How many lanes a `Finite` key makes, which only rustc knows.

use std::marker::PhantomData;

use crate::key::finite::Finite;

/// `Counted::<T>::VALUES` is how many values `T` has. A key that is not `Finite` has its own error,
/// and gets [`Uncounted`]'s.
pub struct Counted<T>(PhantomData<T>);

impl<T: Finite> Counted<T> {
    pub const VALUES: usize = T::__COUNT;
}

pub trait Uncounted {
    const VALUES: usize = usize::MAX;
}

impl<T> Uncounted for Counted<T> {}

/// How many lanes a cell gets for keys with this many values; none if they are too many.
pub const fn lanes_for(values: usize) -> usize {
    if values <= 8 { values } else { 0 }
}
