//! Whatever becomes of a sweep, a call gets the answer that top-down gives. It tries in turn:
//!
//! 1. a sweep with a budget;
//! 2. top-down, in a real array;
//! 3. if that lacks memory or stack, a sweep without a budget;
//! 4. top-down, in whatever there is.

use std::cell::Cell;

use super::stint::Outcome;
use crate::error::{Error, FailureKind, attempt_before_fallback};
use crate::pace::{Pace, Poll};
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;
use crate::table::recur::{Aide, TopDown};

/// What a level of recursion is taken to need, where a stack that runs out would abort.
const FRAME_BYTES: usize = 1024;

/// A sweep, as the fallback sees it: a plain call's, a handle's, or either of coupled tables.
pub(super) trait Source<K, V> {
    /// The result for `key`, or else how the sweep ended without it.
    fn sweep_for(&self, key: &K, is_limited: bool) -> Result<V, Outcome>;
    /// Whether it has results that are not in the function's table.
    fn has_results(&self) -> bool;
    /// One of those.
    fn recall(&self, key: &K) -> Option<V>;
}

#[inline(always)]
pub(super) fn solve<S: Shape, V: Clone>(
    (table, body): (&ArrayTable<S, V>, &dyn TopDown<ArrayTable<S, V>>),
    source: &impl Source<S::Key, V>,
    key: &S::Key,
    poll: Poll<'_>,
) -> V {
    (source.sweep_for(key, true))
        .unwrap_or_else(|outcome| fall_back((table, body), (source, outcome), key, poll))
}

#[inline(never)]
fn fall_back<S: Shape, V: Clone>(
    (table, body): (&ArrayTable<S, V>, &dyn TopDown<ArrayTable<S, V>>),
    (source, outcome): (&dyn Source<S::Key, V>, Outcome),
    key: &S::Key,
    poll: Poll<'_>,
) -> V {
    if let Some(value) = table.stored(key) {
        return value;
    }
    let top_down = || {
        let aide: &dyn Aide<_, _> =
            &Recalling { source, pace: Pace::in_short_stints(poll), has_begun: Cell::new(false) };
        body.solve(table, (source.has_results() || poll.is_some()).then_some(aide), S::copy(key))
    };
    // A key outside a table that is swept is mostly a base case, and needs no array.
    if outcome == Outcome::Done && table.shape.locate(key).is_none() {
        return top_down();
    }
    let (has_array, site) = (table.allocate_cells(), table.site());
    if outcome == Outcome::Aborted {
        return top_down();
    }
    let fits_stack = table.shape.layer_count() < site.stack_limit / FRAME_BYTES;
    if has_array && (site.origin.unwinds || fits_stack) {
        match attempt_before_fallback(top_down) {
            Ok(answer) => return answer,
            Err(Error {
                kind: FailureKind::TooLarge | FailureKind::TooDeep,
                is_runaway: false,
                ..
            }) => {}
            Err(error) => site.fail_with(error),
        }
    }
    source.sweep_for(key, false).unwrap_or_else(|_| top_down())
}

struct Recalling<'a, K, V> {
    source: &'a dyn Source<K, V>,
    pace: Pace<'a>,
    /// The question itself is never recalled, as only what is stored is sure to be listed by a handle.
    has_begun: Cell<bool>,
}

impl<K, V> Aide<K, V> for Recalling<'_, K, V> {
    fn before_miss(&self, key: &K) -> Option<V> {
        self.pace.spend(1);
        self.has_begun.replace(true).then(|| self.source.recall(key))?
    }

    fn after_miss(&self) {
        self.pace.spend(1);
    }
}
