//! A solve that reports how far it has come, and can be stopped.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Handle;
use super::memo::{HasRoot, Memo};
use crate::error::{Error, FailureKind, attempt};
use crate::query::Motive;
use crate::stats::Stats;
use crate::switches::switches;
use crate::table::Table;

/// How long a stint should take. Its length is a guess from the one before, so this leaves room for error.
const STINT: Duration = Duration::from_millis(4);
const BETWEEN_REPORTS: Duration = Duration::from_millis(10);

/// On bare wasm32 there is no clock, so stints have this much work, and each ends in a report.
const STINT_WITHOUT_CLOCK: usize = 1 << 14;
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Sets the length of each stint, and says when to report.
struct Watcher {
    stint_began: Instant,
    reported_at: Instant,
    work: usize,
    work_reported: usize,
}

impl Watcher {
    /// Returns the next stint's length, and whether a report is due.
    fn after_stint(&mut self, work: usize) -> (usize, bool) {
        let now = Instant::now();
        let fitting = STINT.as_nanos() * work as u128 / (now - self.stint_began).as_nanos().max(1);
        self.work = self.work.saturating_add(work);
        // A short solve is seen to begin and to grow, too.
        let is_due =
            now - self.reported_at >= BETWEEN_REPORTS || self.work / 2 >= self.work_reported;
        if is_due {
            (self.reported_at, self.work_reported) = (now, self.work);
        }
        // The first cells, which are base cases, say little of the cost of the rest.
        let longest = self.work / 16;
        (usize::try_from(fitting).map_or(longest, |fitting| fitting.min(longest)) + 1, is_due)
    }
}

impl<Params, S: Memo, const STEPS: bool> Handle<Params, S, STEPS> {
    /// [`try_value`](Self::try_value), which gives `watch` the [`Stats`] so far at least every
    /// 50 ms or so of work. `Break` ends the solve with an error of kind
    /// [`Stopped`](FailureKind::Stopped), and a later call still gives the right answer.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// use memo_dp::{FailureKind, memo_dp};
    ///
    /// #[memo_dp(handle = table)]
    /// fn sum_to(n: u64) -> u64 {
    ///     if n == 0 { 0 } else { n + sum_to(n - 1) }
    /// }
    ///
    /// let table = table(100_000);
    /// let small = table.try_value_with(|stats| if stats.bytes > 4096 { Break(()) } else { Continue(()) });
    /// assert_eq!(small.unwrap_err().kind(), FailureKind::Stopped);
    /// assert_eq!(table.value(), 5_000_050_000);
    /// ```
    pub fn try_value_with(
        &self,
        watch: impl FnMut(Stats) -> ControlFlow<()>,
    ) -> Result<S::Value, Error>
    where
        S: HasRoot,
    {
        let watcher = HAS_CLOCK.then(Instant::now).map(|now| Watcher {
            stint_began: now,
            reported_at: now,
            work: 0,
            work_reported: 0,
        });
        let (state, is_eager) = (RefCell::new((watcher, watch)), switches().reports_eagerly);
        let poll = |work| {
            let (watcher, watch) = &mut *state.borrow_mut();
            let (stint, is_due) = match watcher {
                _ if is_eager => (3, true),
                Some(watcher) => watcher.after_stint(work),
                None => (STINT_WITHOUT_CLOCK, true),
            };
            if let Some(stats) =
                is_due.then(|| self.stats()).filter(|&stats| watch(stats).is_break())
            {
                let detail = format!("its watcher said so, after {} states", stats.states);
                self.memo.table().site().raise((FailureKind::Stopped, "stopped"), &detail);
            }
            if let Some(watcher) = watcher {
                watcher.stint_began = Instant::now();
            }
            stint
        };
        attempt(|| self.ask(self.memo.root(), Motive::Lookup, Some(&poll)))
    }
}
