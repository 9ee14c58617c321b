//! The library advises the system and the processor here.

pub fn will_fill<T>(_: &[T]) {}

pub fn prefetch(_: usize) {}
