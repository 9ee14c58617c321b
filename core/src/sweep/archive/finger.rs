//! A search that begins where the one before it ended, as most lookups come in order.

use std::cell::Cell;

#[derive(Clone, Default)]
pub(crate) struct Finger(Cell<usize>);

impl Finger {
    /// The last of `sorted` whose `start` is at most `place`.
    #[inline(always)]
    pub(super) fn last_up_to<T>(
        &self,
        place: usize,
        sorted: &[T],
        start: impl Fn(&T) -> usize,
    ) -> Option<usize> {
        let is_passed = |at: usize| sorted.get(at).is_some_and(|item| start(item) <= place);
        let latest = self.0.get();
        let at = if !is_passed(latest) {
            Some(latest.checked_sub(1)?).filter(|&before| is_passed(before))
        } else if is_passed(latest + 1) {
            Some(latest + 1).filter(|&next| !is_passed(next + 1))
        } else {
            return Some(latest);
        };
        let at =
            at.or_else(|| sorted.partition_point(|item| start(item) <= place).checked_sub(1))?;
        self.0.set(at);
        Some(at)
    }
}
