//! What a sweep has met that was not in its plan, and the one line that says why it was dropped.

use std::cell::Cell;

use crate::error::{Error, FailureKind};
use crate::notes::{Topic, note};
use crate::shape::Shape;
use crate::table::Table;
use crate::table::array::ArrayTable;

const GUARD_IT: &str =
    "return early for keys that the recursion never reaches, or narrow the ranges";

/// What unwound a sweep.
pub(super) enum Crash {
    Panic,
    Failure(Box<Error>),
}

pub(super) struct Clues<K> {
    /// The latest read that poisoned a cell.
    pub(super) missed: Cell<Option<K>>,
    /// The latest key that the sweep chose, and whose body did not return.
    pub(super) left_at: Cell<Option<K>>,
    /// The first poisoned cell, and the read that did it.
    first_poisoned: Cell<Option<(K, K)>>,
    /// Whether the latest cell was poisoned as the range of its `monotone!` is empty.
    pub(super) is_void: Cell<bool>,
    /// Whether a read went beyond the frontier, and whether one was of a cell in the ranges.
    pub(super) has_crossed: Cell<bool>,
    pub(super) has_read_ahead: Cell<bool>,
    pub(super) crash: Option<Crash>,
}

impl<K> Default for Clues<K> {
    #[inline]
    fn default() -> Self {
        let (missed, left_at, first_poisoned, is_void, has_crossed, has_read_ahead, crash) =
            Default::default();
        Clues { missed, left_at, first_poisoned, is_void, has_crossed, has_read_ahead, crash }
    }
}

impl<K> Clues<K> {
    pub(super) fn note_poison(&self, copy: impl Fn(&K) -> K) {
        let read = self.missed.take();
        let latest = self.left_at.take().zip(read.as_ref().map(copy));
        self.first_poisoned.set(self.first_poisoned.take().or(latest));
        self.missed.set(read);
    }

    /// Takes what another thread has met, where this one has met nothing of the kind.
    pub(super) fn absorb(&self, other: &Self) {
        self.first_poisoned.set(self.first_poisoned.take().or(other.first_poisoned.take()));
        self.has_crossed.set(self.has_crossed.get() || other.has_crossed.get());
        let own = self.left_at.take();
        if own.is_none() {
            self.missed.set(other.missed.take());
        }
        self.left_at.set(own.or(other.left_at.take()));
    }

    /// A marker's failed check is not the sweep's doing, and top-down would hide it.
    pub(super) fn failed_check(&self) -> Option<Error> {
        let Some(Crash::Failure(error)) = &self.crash else { return None };
        matches!(error.kind, FailureKind::NotAssociative | FailureKind::NotMonotone)
            .then(|| Error::clone(error))
    }

    #[cold]
    pub(super) fn note_dropped<S: Shape<Key = K>, V: Clone>(&self, table: &ArrayTable<S, V>) {
        let left_at = self.left_at.take();
        if let Some(crash) = &self.crash {
            return gave_up(table, left_at.as_ref(), &|| match crash {
                Crash::Panic => format!("the body panicked; {GUARD_IT}"),
                Crash::Failure(error) if error.kind == FailureKind::TooLarge => {
                    "there is no memory for its cells; narrow the ranges".into()
                }
                Crash::Failure(error) => format!("{error}; {GUARD_IT}"),
            });
        }
        // A schedule that declines a table has met nothing that could be put right.
        if let Some((key, read)) = self.first_poisoned.take().or(left_at.zip(self.missed.take())) {
            gave_up(table, Some(&key), &|| unplanned(table, &key, &read));
        }
    }
}

/// Records a key whose body came to no result, unless it is forgotten. The outermost is dropped last.
pub(super) struct Witness<'a, S: Shape>(pub(super) &'a Cell<Option<S::Key>>, pub(super) S::Key);

impl<S: Shape> Drop for Witness<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(Some(S::copy(&self.1)));
    }
}

/// After a plain call that was solved top-down.
#[cold]
pub(super) fn note_if_outside<S: Shape, V: Clone>(table: &ArrayTable<S, V>, key: &S::Key) {
    if table.written_shape().locate(key).is_none()
        && table.shape.cells() > 0
        && table.usage().states > 1
    {
        gave_up(table, Some(key), &|| {
            let stray = table.shape.stray(key).unwrap_or_default();
            format!("{stray}; widen the range to hold the outermost call")
        });
    }
}

fn unplanned<S: Shape, V: Clone>(table: &ArrayTable<S, V>, key: &S::Key, read: &S::Key) -> String {
    let is_cycle = table.shape.locate(key) == table.shape.locate(read);
    let (stray, read) = (table.shape.stray(read), (table.site().show)(read));
    match stray {
        Some(stray) if table.is_strict => {
            format!("its call to {read} left a `strict` range: {stray}; {GUARD_IT}")
        }
        None if is_cycle => format!("it calls itself with the same key; {GUARD_IT}"),
        Some(stray) => format!(
            "its call to {read} left the range, and led on to too many keys: {stray}; widen the range to \
             every key that the recursion reaches, or return early outside it"
        ),
        None => format!(
            "it called {read}, which the sweep did not hold; `memo-dp expand` shows the order of its \
             loops, and if none suits the calls, remove `bottom_up`"
        ),
    }
}

fn gave_up<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    key: Option<&S::Key>,
    why: &dyn Fn() -> String,
) {
    let site = table.site();
    note(site.origin, Topic::DroppedSweep, &|| {
        let at = key.map(|key| format!(" at {}", (site.show)(key))).unwrap_or_default();
        format!("bottom_up gave up in {}{at}: {}", site.origin.name, why())
    });
}
