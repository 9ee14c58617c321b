//! What one thread of a sweep may still spend outside the plan. All shares are of the table's cells,
//! and set so that a spent budget is small beside a top-down solve of them.

use std::cell::Cell;

/// A table of up to this many cells is solved top-down in about the time of one unwinding.
pub(super) const SMALL_TABLE: usize = 512;

/// What a table gets beside its share. A debug build gives every table all of it, so that a sample input is treated
/// as a large one is. Any other gives a small table less, as that may be solved over and over.
const GRANT: usize = 256;

/// A count that is spent down.
pub(super) struct Allowance(Cell<usize>);

impl Allowance {
    /// Whether there was one left to take.
    #[inline]
    pub(super) fn take_one(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub(super) fn refund_one(&self) {
        self.0.set(self.0.get().saturating_add(1));
    }

    #[inline]
    pub(super) fn forfeit(&self) {
        self.0.set(0);
    }

    #[inline]
    pub(super) fn left(&self) -> usize {
        self.0.get()
    }
}

pub(super) struct Budget {
    /// Without a limit, the top-down table answers every unplanned read, and no cell is poisoned.
    pub(super) is_limited: bool,
    /// Keys with calls of their own that an unplanned read may lead on to. The first poisoned cell forfeits it.
    pub(super) fuel: Allowance,
    /// Results that may be put in the hash table.
    pub(super) stores: Allowance,
    pub(super) unwindings: Allowance,
    /// The unplanned reads so far, and whether any result of theirs was stored.
    pub(super) reads: Cell<usize>,
    pub(super) has_stored: Cell<bool>,
}

impl Budget {
    #[inline]
    pub(super) fn for_cells(cells: usize, is_limited: bool, is_debug: bool) -> Self {
        let grant = if is_debug { GRANT } else { GRANT.min(GRANT / 32 + cells / 32) };
        let allowance = |count| Allowance(Cell::new(if is_limited { count } else { usize::MAX }));
        Budget {
            is_limited,
            fuel: allowance(grant + cells / 1024),
            stores: allowance(grant + cells / 16),
            unwindings: allowance(grant / 8 + cells / SMALL_TABLE),
            reads: Cell::new(0),
            has_stored: Cell::new(false),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::sweep::budget::Budget;

    #[test]
    fn runs_out_and_stays_so() {
        let fuel = Budget::for_cells(100, true, false).fuel;
        let granted = fuel.left();
        assert_eq!((0..granted + 9).filter(|_| fuel.take_one()).count(), granted);
        fuel.refund_one();
        assert_eq!([fuel.take_one(), fuel.take_one()], [true, false]);
    }

    #[test]
    fn a_failed_sweep_stores_a_fraction_of_what_top_down_would() {
        for cells in [100, 10_000, 1_000_000] {
            let Budget { fuel, stores, .. } = Budget::for_cells(cells, true, false);
            assert!(fuel.left() + stores.left() < cells / 3, "{cells}");
        }
    }
}
