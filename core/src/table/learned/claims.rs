//! A learned table's states in two halves.

use std::mem::forget;

use super::hull::Hull;
use super::{LearnedTable, Release, State};
use crate::frames::{Caller, Frame};
use crate::key::point::Point;
use crate::store::running::Run;
use crate::table::View;
use crate::table::claims::{Begun, Claims};
use crate::table::ledger::Ledger;

impl<K: Point, V: Clone> LearnedTable<K, V> {
    #[inline(never)]
    fn begin_elsewhere(&self, caller: Caller<'_>, key: K) -> Begun<Option<Run>, V> {
        let mut is_running = false;
        let started = self.start_or(caller, key, || is_running = true);
        Begun::of(started, is_running)
    }
}

impl<K: Point, V: Clone> Claims for LearnedTable<K, V> {
    type Claim<'a>
        = Release<'a, K, V>
    where
        Self: 'a;
    type Seating = Hull;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin(&self, _: usize, caller: Caller<'_>, key: &K) -> Begun<Release<'_, K, V>, V> {
        let key = key.field_by_field();
        let begun = if self.start_in_array(key) {
            Begun::Claimed(None)
        } else {
            self.begin_elsewhere(caller, key.field_by_field())
        };
        begun.map(|run| Release(State { table: self, key }, run))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn claim_cell<'a>(&View { table, .. }: &View<'a, Self>, key: &K) -> Option<Release<'a, K, V>> {
        let key = key.field_by_field();
        table.start_in_array(key).then(|| Release(State { table, key }, None))
    }

    #[inline(always)]
    fn frame<'a>(&'a self, claim: &'a Release<'_, K, V>, caller: Caller<'a>) -> Frame<'a> {
        Frame { caller, table: &claim.0, cell: 0 }
    }

    #[inline(always)]
    fn claimed_key(&self, claim: &Release<'_, K, V>) -> K {
        claim.0.key
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill(&self, claim: Release<'_, K, V>, caller: Caller<'_>, value: V) {
        self.finish(caller, claim.1, claim.0.key, value);
        forget(claim);
    }

    #[inline(always)]
    fn seat(&self, key: &K) -> Option<usize> {
        self.open_cell(*key)
    }

    #[inline(always)]
    fn seats(&self) -> (usize, usize) {
        (self.cells.len(), self.moves.get())
    }

    fn seating<'k>(&self, keys: impl Iterator<Item = &'k K>) -> Option<(Self::Seating, usize)>
    where
        K: 'k,
    {
        Hull::of(keys.copied())
    }

    #[inline(always)]
    fn same_key(a: &K, b: &K) -> bool {
        a == b
    }

    #[inline]
    fn ledger(&self) -> &Ledger {
        self.spill.ledger()
    }
}
