//! A sum of integers has an inverse. So a range whose ends lie within one of the last range's takes that sum, plus
//! the terms that come and minus those that go. It remembers the terms at both ends, so it runs none outside the range.
//!
//! It adds in `i64`. A sum that does not fit that, or its own type, is left to the cuts, which overflow as the plain chain does.

use std::cell::RefCell;

use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::type_probe::TypeOf;

/// A range, by its first and last `k`.
#[derive(Clone, Copy)]
pub(super) struct Edges<K> {
    pub(super) ends: [K; 2],
    pub(super) end_terms: [i64; 2],
}

/// A range's group, its edges and its sum.
type Summed<G, K> = (<G as Identity>::Key, Edges<K>, i64);

pub(super) struct RunningSum<G: Identity, K>(RefCell<Option<Summed<G, K>>>);

impl<G: Identity, K: Discrete> RunningSum<G, K> {
    pub(super) fn of_no_range() -> Self {
        RunningSum(RefCell::new(None))
    }

    /// The sum of `new`, if that is near enough. Both have several terms, so no step from an end wraps round to the other range.
    #[inline(always)]
    pub(super) fn slide_to(&self, group: &G::Key, new: Edges<K>) -> Option<i64> {
        let mut last_range = self.0.try_borrow_mut().ok()?;
        let (_, old, old_sum) = last_range.as_mut().filter(|own| G::same(&own.0, group))?;
        let ([first, last], [old_first, old_last]) = (new.ends, old.ends);
        // An end that moves outwards brings its new term, and one that moves inwards takes its old one away.
        let sum = match first {
            _ if first == old_first => *old_sum,
            _ if first == old_first.plus(1) => old_sum.checked_sub(old.end_terms[0])?,
            _ if first.plus(1) == old_first => old_sum.checked_add(new.end_terms[0])?,
            _ => return None,
        };
        let sum = match last {
            _ if last == old_last.plus(1) => sum.checked_add(new.end_terms[1])?,
            _ if last == old_last => sum,
            _ if last.plus(1) == old_last => sum.checked_sub(old.end_terms[1])?,
            _ => return None,
        };
        (*old, *old_sum) = (new, sum);
        Some(sum)
    }

    pub(super) fn start_at(&self, group: &G::Key, edges: Edges<K>, sum: i64) {
        if let Ok(mut last_range) = self.0.try_borrow_mut() {
            *last_range = Some((G::copy(group), edges, sum));
        }
    }
}

/// The way from a sum to `i64`, and back.
pub(super) type Conversions<P> = (fn(&P) -> Option<i64>, fn(i64) -> Option<P>);

/// `(&&chain.sum_type()).__conversions()` is `None` unless the sum is an integer.
pub trait MayBeInteger<P> {
    #[inline(always)]
    fn __conversions(&self) -> Option<Conversions<P>> {
        None
    }
}

impl<P> MayBeInteger<P> for TypeOf<P> {}

impl<P: Integer> MayBeInteger<P> for &TypeOf<P> {
    #[inline(always)]
    fn __conversions(&self) -> Option<Conversions<P>> {
        Some((|&sum| sum.try_into().ok(), |sum| P::try_from(sum).ok()))
    }
}

pub trait Integer: Copy + TryFrom<i64> + TryInto<i64> {}

macro_rules! integers {
    ($($int:ty)*) => { $(impl Integer for $int {})* };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
