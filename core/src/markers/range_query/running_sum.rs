//! A sum of integers has an inverse. So a range whose ends lie within one of the last range's takes that sum, plus
//! the terms that come and minus those that go. It remembers the terms at both ends, so it runs none outside the range.
//!
//! It adds in 128 bits. A sum that does not fit its type is left to the cuts, which overflow as the plain chain does.

use std::cell::Cell;

use crate::key::discrete::Discrete;
use crate::key::identity::Identity;
use crate::type_probe::TypeOf;

/// A range, by its first and last `k`.
#[derive(Clone, Copy)]
pub(super) struct Edges<K> {
    pub(super) ends: [K; 2],
    pub(super) end_terms: [i128; 2],
}

pub(super) struct RunningSum<G: Identity, K> {
    group: Cell<Option<G::Key>>,
    edges: Cell<Edges<K>>,
    sum: Cell<i128>,
}

impl<G: Identity, K: Discrete> RunningSum<G, K> {
    pub(super) fn of_no_range() -> Self {
        let edges = Cell::new(Edges { ends: [K::zero(); 2], end_terms: [0; 2] });
        RunningSum { group: Cell::new(None), edges, sum: Cell::new(0) }
    }

    /// The sum of `new`, if that is near enough. Both have several terms, so no step from an end wraps round to the other range.
    #[inline(always)]
    pub(super) fn slide_to(&self, group: &G::Key, new: Edges<K>) -> Option<i128> {
        let own = self.group.take()?;
        let is_own = G::same(&own, group);
        self.group.set(Some(own));
        is_own.then_some(())?;
        let (old, sum) = (self.edges.get(), self.sum.get());
        let ([first, last], [old_first, old_last]) = (new.ends, old.ends);
        // An end that moves outwards brings its new term, and one that moves inwards takes its old one away.
        let at_first = match first {
            _ if first == old_first => 0,
            _ if first == old_first.plus(1) => old.end_terms[0].wrapping_neg(),
            _ => (first.plus(1) == old_first).then_some(new.end_terms[0])?,
        };
        let at_last = match last {
            _ if last == old_last => 0,
            _ if last == old_last.plus(1) => new.end_terms[1],
            _ => (last.plus(1) == old_last).then_some(old.end_terms[1].wrapping_neg())?,
        };
        let sum = sum.wrapping_add(at_first.wrapping_add(at_last));
        self.edges.set(new);
        self.sum.set(sum);
        Some(sum)
    }

    pub(super) fn start_at(&self, group: &G::Key, edges: Edges<K>, sum: i128) {
        drop(self.group.take());
        self.edges.set(edges);
        self.sum.set(sum);
        self.group.set(Some(G::copy(group)));
    }
}

/// The way from a sum to 128 bits, and back.
pub(super) type Bits<P> = (fn(&P) -> i128, fn(i128) -> P);

/// `(&&chain.sum_type()).__bits()` is `None` unless the sum is an integer.
pub trait MayBeInteger<P> {
    #[inline(always)]
    fn __bits(&self) -> Option<Bits<P>> {
        None
    }
}

impl<P> MayBeInteger<P> for TypeOf<P> {}

pub trait Integer: Sized {
    const BITS: Option<Bits<Self>>;
}

impl<P: Integer> MayBeInteger<P> for &TypeOf<P> {
    #[inline(always)]
    fn __bits(&self) -> Option<Bits<P>> {
        P::BITS
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss, clippy::cast_lossless)]
        impl Integer for $int {
            const BITS: Option<Bits<Self>> =
                if size_of::<Self>() > size_of::<u64>() { None } else { Some((|&sum| sum as i128, |bits| bits as Self)) };
        }
    )*};
}

// The widest are listed too, as a literal's type may yet prove to be one of them.
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
