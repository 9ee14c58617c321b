//! Which path a schedule takes.
//!
//! On the slow path an unplanned read runs its key on demand. That puts a call which may change any memory into the
//! body's loops, and the optimiser then reloads every length and pointer in them. On the fast path such a read is a
//! *miss*: the loop gives up, and the slow path does those cells again. So a sweep takes the fast path until it misses.
//!
//! A window and a stencil have no choice to make. The optimiser can see that their slow path never makes the call.

use std::cell::Cell;

use super::budget::SMALL_TABLE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Path {
    Fast,
    /// Fast, with base cases run in line. It vectorises with masked loads.
    WithBaseCases,
    /// That too, and it marks the cells that it poisons.
    Marking,
    Slow,
}

/// What bears on the path for a layer.
#[derive(Clone, Copy)]
pub(super) struct LayerFacts {
    /// Whether any cell so far has been poisoned.
    pub(super) has_poison: bool,
    /// Whether a miss unwinds, which costs too much to risk in each layer.
    pub(super) may_unwind: bool,
    /// A masked path runs any key that it does not hold, which `strict` forbids.
    pub(super) is_strict: bool,
}

pub(super) struct Policy {
    is_small: bool,
    misses: Cell<u32>,
}

impl Policy {
    #[inline]
    pub(super) fn for_cells(cells: usize) -> Self {
        Policy { is_small: cells <= SMALL_TABLE, misses: Cell::new(0) }
    }

    #[inline]
    pub(super) fn note_miss(&self) {
        self.misses.set(self.misses.get().saturating_add(1));
    }

    /// For a schedule that does not try again after a miss.
    #[inline(always)]
    pub(super) fn allows_fast(&self) -> bool {
        self.misses.get() == 0
    }

    /// For one that does: how many cells take the slow path before each try. Base cases outside the ranges are
    /// mostly read by the first cells of a row, so each miss doubles it.
    #[inline]
    pub(super) fn slow_lead(&self) -> usize {
        if self.is_small { usize::MAX } else { (1 << self.misses.get().min(usize::BITS - 1)) & !1 }
    }

    /// The first path to try on a layer, all at once.
    #[inline]
    pub(super) fn for_layer(&self, facts: LayerFacts) -> Path {
        let may_mask = !self.is_small && !facts.is_strict;
        match self.misses.get() {
            _ if facts.has_poison && may_mask && !facts.may_unwind => Path::Marking,
            _ if facts.has_poison => Path::Slow,
            0 if !(self.is_small && facts.may_unwind) => Path::Fast,
            1 if may_mask => Path::WithBaseCases,
            _ => Path::Slow,
        }
    }

    /// The next path, after one that missed.
    #[inline]
    pub(super) fn after_miss(&self, path: Path, facts: LayerFacts) -> Path {
        if path == Path::Fast || facts.may_unwind {
            self.note_miss();
        }
        if path == Path::Fast { self.for_layer(facts) } else { Path::Slow }
    }
}
