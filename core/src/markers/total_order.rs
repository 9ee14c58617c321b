//! Floats in a chain that ends in `min_by` or `max_by` with `total_cmp`.
//!
//! Bundles hold this file too, so it keeps to the rules in `dpmacro/cli/runtime/lib.rs`.

use std::cmp::Ordering;
use std::fmt::{self, Debug};

/// A float in the order of `total_cmp`, in which equal values have the same bits.
#[derive(Clone, Copy)]
pub struct TotalOrder<F>(pub F);

pub trait Float: Copy + Debug {
    fn in_total_order(self, other: Self) -> Ordering;
}

macro_rules! total_floats {
    ($($float:ty)*) => {$(
        impl Float for $float {
            #[inline(always)]
            fn in_total_order(self, other: Self) -> Ordering {
                self.total_cmp(&other)
            }
        }
    )*};
}

total_floats!(f32 f64);

impl<F: Float> Ord for TotalOrder<F> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.in_total_order(other.0)
    }
}

impl<F: Float> PartialOrd for TotalOrder<F> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<F: Float> PartialEq for TotalOrder<F> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<F: Float> Eq for TotalOrder<F> {}

impl<F: Float> Debug for TotalOrder<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
