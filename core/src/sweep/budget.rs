//! What one thread of a sweep may still spend outside the plan. All shares are of the table's cells,
//! and set so that a spent budget is small beside a top-down solve of them.

use std::cell::Cell;

use super::frontier::Frontier;
use crate::markers::sampler::{Rigour, Sampler};

/// A table of up to this many cells is solved top-down in about the time of one unwinding.
pub(super) const SMALL_TABLE: usize = 512;

/// Up to this many cells, intervals are faster top-down.
pub(super) const TINY_TABLE: usize = 128;

/// Every table gets this much, so that a sample input is treated as a large one is.
const GRANT: usize = 256;

/// A count that is spent down.
pub(super) struct Allowance(pub(super) Cell<usize>);

impl Allowance {
    /// Whether there was one left to take.
    #[inline]
    pub(super) fn take_one(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

pub(crate) struct Budget<K> {
    /// Without a limit, the top-down table answers every unplanned read, and no cell is lost.
    pub(super) is_limited: bool,
    /// Keys with calls of their own that an unplanned read may lead on to. The first loss spends it.
    pub(super) fuel: Allowance,
    /// Results that may be put in the hash table.
    pub(super) stores: Allowance,
    pub(super) unwindings: Allowance,
    /// The unplanned reads so far.
    pub(super) reads: Cell<usize>,
    /// Whether anything was stored or unwound.
    pub(super) is_touched: Cell<bool>,
    /// How many cells get a careful pass before a hasty one is tried.
    pub(super) care: Cell<usize>,
    /// The latest read that lost a cell.
    pub(super) missed: Cell<Option<K>>,
    /// Whether the latest cell was lost as the range of its `monotone!` is empty.
    pub(super) is_void: Cell<bool>,
    pub(super) frontier: Frontier,
    /// Whether a read went beyond that.
    pub(super) has_crossed: Cell<bool>,
    /// For the checks of `monotone!`.
    pub(super) sampler: Sampler,
    /// The latest key that the sweep chose, and whose body did not return.
    pub(super) left_at: Cell<Option<K>>,
    /// The first lost cell, and the read that lost it.
    pub(super) first_loss: Cell<Option<(K, K)>>,
}

impl<K> Budget<K> {
    #[inline]
    pub(super) fn for_cells(cells: usize, is_limited: bool) -> Self {
        let allowance = |count| Allowance(Cell::new(if is_limited { count } else { usize::MAX }));
        Budget {
            is_limited,
            fuel: allowance(GRANT + cells / 1024),
            stores: allowance(GRANT + cells / 16),
            unwindings: allowance(GRANT / 8 + cells / SMALL_TABLE),
            reads: Cell::new(0),
            is_touched: Cell::new(false),
            care: Cell::new(0),
            missed: Cell::new(None),
            is_void: Cell::new(false),
            frontier: Frontier::NONE,
            has_crossed: Cell::new(false),
            sampler: Sampler::with(Rigour::Usual),
            left_at: Cell::new(None),
            first_loss: Cell::new(None),
        }
    }

    #[inline]
    pub(super) fn up_to(self, frontier: Frontier) -> Self {
        Budget { frontier, ..self }
    }
}
