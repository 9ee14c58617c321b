//! The library advises the system here.

pub fn will_fill<T>(_: &[T]) {}
