//! Questions about a whole table.

use std::cell::{Cell, RefCell};
use std::slice::from_ref;

use super::Handle;
use super::memo::{HasRanges, Memo, Packed};
use crate::query::{Motive, Query, Survey};
use crate::stats::Stats;
use crate::table::Table;

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        let mut stats = self.memo.table().usage();
        let (swept, bytes) = self.with_sweep(|sweep| sweep.usage()).unwrap_or_default();
        stats.cells = stats.cells.and_then(|cells| cells.checked_add(self.memo.table().left_out()));
        // A state that the table has too counts once.
        stats.states = (stats.states + swept)
            .min(stats.spilled.saturating_add(stats.cells.unwrap_or(usize::MAX)));
        let open = self.memo.table().kept_ledger().map_or((0, 0), |ledger| ledger.open.get());
        stats.states += open.0;
        stats.bytes = stats.bytes.saturating_add(bytes).saturating_add(open.1);
        stats
    }

    /// A snapshot of the states computed so far, in no set order. Several keys make a tuple.
    ///
    /// It takes the memory of the whole table; [`for_each`](Self::for_each) does not.
    pub fn entries(&self) -> Vec<(S::Key, S::Value)> {
        let table = self.memo.table();
        let keys = self.known_cells().into_iter().map(|cell| table.key_of(cell));
        let entry = |key| match self.memo.unpack(S::Table::copy_key(&key)) {
            (shown, true) => Some((shown, self.ask(key, Motive::Lookup, None))),
            _ => None,
        };
        keys.chain(table.done_strays()).filter_map(entry).collect()
    }

    /// Visits every key in the ranges once, in no set order, with its result. Several keys make a
    /// tuple. On a sweep it needs only the sweep's memory. It panics if any key fails.
    pub fn for_each(&self, visit: impl FnMut(S::Key, &S::Value))
    where
        S: HasRanges,
    {
        let (table, visit) = (self.memo.table(), RefCell::new(visit));
        let visit = &|keys: &[Packed<S>], values: &[S::Value]| {
            self.visit_own(keys, values, &mut *visit.borrow_mut());
        };
        let solve = &|key| {
            if self.memo.unpack(S::Table::copy_key(&key)).1 {
                let value = self.ask(S::Table::copy_key(&key), Motive::Lookup, None);
                visit(from_ref(&key), from_ref(&value));
            }
        };
        table.check_size();
        table.on_own_stack(|| {
            if self.with_sweep(|sweep| sweep.stream(visit, solve)).is_none() {
                for cell in 0..table.usage().cells.unwrap_or(0) {
                    solve(table.key_of(cell));
                }
            }
            table.each_left_out(solve);
        });
    }

    /// Apart, so that the optimiser knows the closure's own state from the lists.
    #[inline(never)]
    fn visit_own(
        &self,
        keys: &[Packed<S>],
        values: &[S::Value],
        visit: &mut impl FnMut(S::Key, &S::Value),
    ) {
        for (key, value) in keys.iter().zip(values) {
            if let (key, true) = self.memo.unpack(S::Table::copy_key(key)) {
                visit(key, value);
            }
        }
    }

    /// The cells in the ranges whose results have been found, in order.
    pub(crate) fn known_cells(&self) -> Vec<usize> {
        let (table, mut cells) = (self.memo.table(), self.memo.table().done_cells());
        self.with_sweep(|sweep| {
            let all = 0..table.usage().cells.filter(|_| sweep.usage().0 > 0).unwrap_or(0);
            cells.extend(all.filter(|&cell| sweep.has_found(&table.key_of(cell))));
        });
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// `None` if there is no sweep.
    fn with_sweep<R>(&self, work: impl FnOnce(&dyn Survey<Packed<S>, S::Value>) -> R) -> Option<R> {
        let (work, result) = (Cell::new(Some(work)), Cell::new(None));
        self.query(Query::Survey(&|sweep| result.set(work.take().map(|work| work(sweep)))));
        result.take()
    }
}
