//! Breaks work into stints, so that a watcher hears of it now and then.

use std::cell::Cell;

use crate::table::recur::Aide;

/// Is told the work of a stint that has ended, and returns how much the next may have.
pub(crate) type Poll<'a> = Option<&'a dyn Fn(usize) -> usize>;

/// Work is counted in cells. Without a watcher, there is one endless stint.
pub struct Pace<'a> {
    poll: Poll<'a>,
    longest_stint: usize,
    stint: Cell<usize>,
    left: Cell<usize>,
    is_polling: Cell<bool>,
}

impl<'a> Pace<'a> {
    #[inline]
    pub(crate) fn polling(poll: Poll<'a>) -> Self {
        let stint = if poll.is_some() { 1 } else { usize::MAX };
        Pace {
            poll,
            longest_stint: usize::MAX,
            stint: Cell::new(stint),
            left: Cell::new(stint),
            is_polling: Cell::new(false),
        }
    }

    /// Top-down, the cost of a state can change at once, as when a long descent ends.
    #[inline]
    pub(crate) fn in_short_stints(poll: Poll<'a>) -> Self {
        Pace { longest_stint: 1024, ..Pace::polling(poll) }
    }

    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.poll.is_some()
    }

    /// How much work this stint may still have.
    #[inline]
    pub(crate) fn quota(&self) -> usize {
        self.left.get()
    }

    /// Lets one state begin and end before the next report, which may stop the solve.
    pub(crate) fn allow_one_state(&self) {
        self.stint.set(self.stint.get().saturating_add(2));
        self.left.set(self.left.get().saturating_add(2));
    }

    /// Whether an unwinding began in the watcher.
    pub(crate) fn was_interrupted(&self) -> bool {
        self.is_polling.get()
    }

    #[inline(always)]
    pub(crate) fn spend(&self, work: usize) {
        if work < self.left.get() {
            self.left.set(self.left.get() - work);
        } else {
            self.end_stint(work);
        }
    }

    /// Runs a body, and counts that as work.
    #[inline(always)]
    pub fn paced<R>(&self, body: impl FnOnce() -> R) -> R {
        self.spend(1);
        let result = body();
        self.spend(1);
        result
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn end_stint(&self, work: usize) {
        let work = self.stint.get() - self.left.get() + work;
        self.is_polling.set(true);
        let stint = self.poll.map_or(usize::MAX, |poll| poll(work).min(self.longest_stint));
        self.is_polling.set(false);
        self.stint.set(stint);
        self.left.set(stint);
    }
}

/// A body may do its work before its calls, or after them.
impl<K, V> Aide<K, V> for Pace<'_> {
    #[inline(always)]
    fn before_miss(&self, _: &K) -> Option<V> {
        self.spend(1);
        None
    }

    #[inline(always)]
    fn after_miss(&self) {
        self.spend(1);
    }
}
