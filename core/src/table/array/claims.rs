//! An array's states in two halves.

use super::ArrayTable;
use crate::frames::{Caller, Frame};
use crate::shape::Shape;
use crate::store::cells::{Cells, Claim};
use crate::table::claims::{Begun, Claims, Seating};
use crate::table::hash::Release;
use crate::table::ledger::Ledger;
use crate::table::{OUTSIDE, View};

impl<S: Shape, V: Clone> ArrayTable<S, V> {
    /// The first half of [`ArrayTable::compute_elsewhere`].
    #[inline(never)]
    fn begin_elsewhere(&self, caller: Caller<'_>, key: &S::Key) -> Begun<Held<'_, S, V>, V> {
        let cell = self.shape.locate(key).unwrap_or(OUTSIDE);
        if self.cells.get().is_some_and(|cells| cells.is_running(cell)) {
            return Begun::Running;
        }
        if let Some(value) = self.read_cell(cell) {
            return Begun::Done(value);
        }
        if self.lacks_array.get() || self.is_strict {
            self.check_for_failure(cell, caller, key);
        }
        self.spill.begin(S::tag(key) as usize, caller, key).map(Held::InSpill)
    }
}

/// The cells from `start` on.
#[derive(Clone)]
pub struct Stretch<S> {
    shape: S,
    start: usize,
}

impl<S: Shape> Seating<S::Key> for Stretch<S> {
    #[inline(always)]
    fn seat(&self, key: &S::Key) -> Option<usize> {
        Some(self.shape.locate(key)?.wrapping_sub(self.start))
    }
}

pub enum Held<'a, S: Shape, V: Clone> {
    InArray(Claim<'a, V>),
    InSpill(Release<'a, S, V, u32>),
}

impl<S: Shape, V: Clone> Claims for ArrayTable<S, V> {
    type Claim<'a>
        = Held<'a, S, V>
    where
        Self: 'a;
    type Seating = Stretch<S>;

    #[inline(always)]
    fn begin(&self, _: usize, caller: Caller<'_>, key: &S::Key) -> Begun<Held<'_, S, V>, V> {
        match self.shape.locate(key).and_then(|cell| self.cells.get()?.claim(cell)) {
            Some(claim) => Begun::Claimed(Held::InArray(claim)),
            None => self.begin_elsewhere(caller, key),
        }
    }

    #[inline(always)]
    fn claim_cell<'a>(view: &View<'a, Self>, key: &S::Key) -> Option<Held<'a, S, V>> {
        view.array.claim(key).map(Held::InArray)
    }

    #[inline(always)]
    fn frame<'a>(&'a self, claim: &'a Held<'_, S, V>, caller: Caller<'a>) -> Frame<'a> {
        match claim {
            Held::InArray(claim) => Frame { caller, table: self, cell: claim.cell() },
            Held::InSpill(claim) => self.spill.frame(claim, caller),
        }
    }

    #[inline]
    fn claimed_key(&self, claim: &Held<'_, S, V>) -> S::Key {
        match claim {
            Held::InArray(claim) => self.shape.key_at(claim.cell()),
            Held::InSpill(claim) => self.spill.claimed_key(claim),
        }
    }

    #[inline(always)]
    fn fill(&self, claim: Held<'_, S, V>, caller: Caller<'_>, value: V) {
        match claim {
            Held::InArray(claim) => claim.fill(value),
            Held::InSpill(claim) => {
                let is_in_ranges = self.lacks_array.get()
                    && self.shape.locate(&self.spill.claimed_key(&claim)).is_some();
                self.spill.fill(claim, caller, value);
                self.early.set(self.early.get() + usize::from(is_in_ranges));
            }
        }
    }

    #[inline(always)]
    fn seat(&self, key: &S::Key) -> Option<usize> {
        self.shape.locate(key)
    }

    #[inline(always)]
    fn seats(&self) -> (usize, usize) {
        (self.cells.get().map_or(0, Cells::len), 0)
    }

    fn seating<'k>(
        &self,
        mut keys: impl Iterator<Item = &'k S::Key>,
    ) -> Option<(Self::Seating, usize)>
    where
        S::Key: 'k,
    {
        let widened = |(least, most): (usize, usize), key| {
            self.shape.locate(key).map(|cell| (least.min(cell), most.max(cell)))
        };
        let (start, last) =
            keys.try_fold((usize::MAX, 0), widened).filter(|_| self.shape.cells() < usize::MAX)?;
        Some((Stretch { shape: self.shape.clone(), start }, last.checked_sub(start)? + 1))
    }

    #[inline(always)]
    fn same_key(a: &S::Key, b: &S::Key) -> bool {
        S::same(a, b)
    }

    #[inline]
    fn ledger(&self) -> &Ledger {
        self.spill.ledger()
    }
}
