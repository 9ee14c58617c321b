//! Breaks work into stints, so that a watcher hears of it now and then.

use std::cell::Cell;
use std::ops::Range;

/// Is told the work of a stint that has ended, and returns how much the next may have.
pub(crate) type Poll<'a> = Option<&'a dyn Fn(usize) -> usize>;

/// Work is counted in cells. Without a watcher, there is one endless stint.
pub(crate) struct Pace<'a> {
    poll: Poll<'a>,
    stint: Cell<usize>,
    left: Cell<usize>,
}

impl<'a> Pace<'a> {
    #[inline]
    pub(crate) fn polling(poll: Poll<'a>) -> Self {
        let stint = if poll.is_some() { 1 } else { usize::MAX };
        Pace { poll, stint: Cell::new(stint), left: Cell::new(stint) }
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.poll.is_some()
    }

    /// The first of `cells` that fit in this stint.
    #[inline]
    pub(crate) fn first_of(&self, cells: &Range<usize>) -> Range<usize> {
        cells.start..cells.end.min(cells.start.saturating_add(self.left.get()))
    }

    /// Has `work` do `cells` a stint at a time, for as long as it returns true. Returns whether it always did.
    #[inline(always)]
    pub(crate) fn in_stints(
        &self,
        mut cells: Range<usize>,
        mut work: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        while !cells.is_empty() {
            let stint = self.first_of(&cells);
            cells.start = stint.end;
            if !work(stint.clone()) {
                return false;
            }
            self.spend(stint.len());
        }
        true
    }

    #[inline(always)]
    pub(crate) fn spend(&self, work: usize) {
        if work < self.left.get() {
            self.left.set(self.left.get() - work);
        } else {
            self.end_stint(work);
        }
    }

    /// The work of this stint so far.
    #[inline]
    pub(crate) fn spent(&self) -> usize {
        self.stint.get() - self.left.get()
    }

    #[cold]
    #[inline(never)]
    fn end_stint(&self, work: usize) {
        let stint = self.poll.map_or(usize::MAX, |poll| poll(self.spent() + work));
        self.stint.set(stint);
        self.left.set(stint);
    }
}
