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
    /// Fast, and cut where a guard turns, so that it needs no masks.
    InTwoLoops,
    /// Fast, with base cases run in line. It vectorises with masked loads.
    WithBaseCases,
    /// That too, and it marks the cells that it poisons.
    Marking,
    Slow,
}

/// What bears on the path for a layer.
#[derive(Clone, Copy)]
pub(super) struct LayerFacts {
    /// Whether a miss unwinds, which costs too much to risk in each layer.
    pub(super) may_unwind: bool,
    /// A masked path runs any key that it does not hold, which `strict` forbids.
    pub(super) is_strict: bool,
    /// Whether it may be cut in two, and is long enough for that.
    pub(super) is_long: bool,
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
        match self.misses.get() {
            0 if facts.is_long => Path::InTwoLoops,
            0 if !(self.is_small && facts.may_unwind) => Path::Fast,
            1 if self.may_mask(facts) => Path::WithBaseCases,
            _ => Path::Slow,
        }
    }

    /// The same, once any cell has been poisoned.
    #[inline]
    pub(super) fn after_poison(&self, facts: LayerFacts) -> Path {
        if self.may_mask(facts) && !facts.may_unwind { Path::Marking } else { Path::Slow }
    }

    #[inline]
    fn may_mask(&self, facts: LayerFacts) -> bool {
        !self.is_small && !facts.is_strict
    }

    /// The next path, after one that missed.
    #[inline]
    pub(super) fn after_miss(&self, path: Path, facts: LayerFacts) -> Path {
        let was_first = matches!(path, Path::Fast | Path::InTwoLoops);
        if was_first || facts.may_unwind {
            self.note_miss();
        }
        if was_first { self.for_layer(facts) } else { Path::Slow }
    }
}

#[cfg(test)]
mod tests {
    use crate::sweep::policy::{LayerFacts, Path, Policy};

    const PLAIN: LayerFacts = LayerFacts { may_unwind: false, is_strict: false, is_long: false };

    /// The paths that one layer tries, if each misses.
    fn tries(cells: usize, facts: LayerFacts) -> Vec<Path> {
        let policy = Policy::for_cells(cells);
        let next = |&path: &Path| (path != Path::Slow).then(|| policy.after_miss(path, facts));
        std::iter::successors(Some(policy.for_layer(facts)), next).collect()
    }

    #[test]
    fn a_layer_ends_on_the_slow_path() {
        use Path::{Fast, InTwoLoops, Marking, Slow, WithBaseCases};
        assert_eq!(tries(9999, PLAIN), [Fast, WithBaseCases, Slow]);
        assert_eq!(
            tries(9999, LayerFacts { is_long: true, ..PLAIN }),
            [InTwoLoops, WithBaseCases, Slow]
        );
        assert_eq!(
            [9999, 99].map(|cells| Policy::for_cells(cells).after_poison(PLAIN)),
            [Marking, Slow]
        );
        assert_eq!(tries(9999, LayerFacts { is_strict: true, ..PLAIN }), [Fast, Slow]);
        assert_eq!(tries(99, PLAIN), [Fast, Slow]);
        assert_eq!(tries(99, LayerFacts { may_unwind: true, ..PLAIN }), [Slow]);
    }

    #[test]
    fn each_miss_doubles_the_slow_lead() {
        let policy = Policy::for_cells(9999);
        let leads = [(); 80].map(|()| (policy.slow_lead(), policy.note_miss()).0);
        assert_eq!((&leads[..4], leads[79]), (&[0, 2, 4, 8][..], usize::MAX / 2 + 1));
    }
}
