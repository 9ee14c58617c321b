//! A state that stays running after its body has returned, as one on a cycle does until that has settled.

use super::ledger::Ledger;
use super::{Table, View};
use crate::frames::{Caller, Frame};

pub enum Begun<C, V> {
    Claimed(C),
    Running,
    Done(V),
}

impl<C, V> Begun<C, V> {
    #[inline(always)]
    pub(super) fn of(started: Result<C, V>, was_running: bool) -> Self {
        match started {
            Ok(_) if was_running => Begun::Running,
            Ok(claim) => Begun::Claimed(claim),
            Err(value) => Begun::Done(value),
        }
    }

    #[inline(always)]
    pub(super) fn map<D>(self, convert: impl FnOnce(C) -> D) -> Begun<D, V> {
        match self {
            Begun::Claimed(claim) => Begun::Claimed(convert(claim)),
            Begun::Running => Begun::Running,
            Begun::Done(value) => Begun::Done(value),
        }
    }
}

/// [`Table::compute`] in two halves, between which any time may pass. A claim that is dropped leaves its state vacant.
pub trait Claims: Table {
    type Claim<'a>
    where
        Self: 'a;
    type Seating: Seating<Self::Key>;
    const HAS_ARRAY: bool = true;

    /// For a key that [`Table::find`] missed.
    fn begin(
        &self,
        hint: usize,
        caller: Caller<'_>,
        key: &Self::Key,
    ) -> Begun<Self::Claim<'_>, Self::Value>;

    /// [`Claims::begin`] for a vacant cell in an array.
    #[inline(always)]
    fn claim_cell<'a>(_view: &View<'a, Self>, _key: &Self::Key) -> Option<Self::Claim<'a>> {
        None
    }

    fn frame<'a>(&'a self, claim: &'a Self::Claim<'_>, caller: Caller<'a>) -> Frame<'a>;
    fn claimed_key(&self, claim: &Self::Claim<'_>) -> Self::Key;
    fn fill(&self, claim: Self::Claim<'_>, caller: Caller<'_>, value: Self::Value);

    /// Where `key` lies in the array. A key that has a seat keeps it while [`Claims::seats`] stays the same.
    fn seat(&self, key: &Self::Key) -> Option<usize>;
    /// The length of the array, and how often it has moved.
    fn seats(&self) -> (usize, usize);
    /// Seats of their own for these `keys`, as few as it can, and their number.
    fn seating<'k>(
        &self,
        keys: impl Iterator<Item = &'k Self::Key>,
    ) -> Option<(Self::Seating, usize)>
    where
        Self::Key: 'k;
    fn same_key(a: &Self::Key, b: &Self::Key) -> bool;
    fn ledger(&self) -> &Ledger;
}

/// Gives no two keys one seat. It may give one that is past its last.
pub trait Seating<K>: Clone {
    fn seat(&self, key: &K) -> Option<usize>;
}

impl<K> Seating<K> for () {
    #[inline(always)]
    fn seat(&self, _: &K) -> Option<usize> {
        None
    }
}
