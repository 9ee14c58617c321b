//! The one line that says why a function's sweep was dropped.

use super::budget::Budget;
use crate::error::{Error, FailureKind};
use crate::notes::{Topic, note};
use crate::shape::Shape;
use crate::site::Origin;
use crate::table::Table;
use crate::table::array::ArrayTable;

const GUARD_IT: &str =
    "return early for keys that the recursion never reaches, or narrow the ranges";

/// `failure` is `None` after a panic, and holds nothing if the sweep merely stopped.
#[allow(clippy::option_option)]
#[cold]
pub(super) fn note_dropped<S: Shape, V: Clone>(
    table: &ArrayTable<S, V>,
    budget: &Budget<S::Key>,
    failure: Option<Option<Error>>,
) {
    let (site, left_at) = (table.site(), budget.left_at.take());
    let (key, why) = match failure {
        None => (left_at, format!("the body panicked; {GUARD_IT}")),
        Some(Some(Error { kind: FailureKind::TooLarge, .. })) => {
            (left_at, "there is no memory for its cells; narrow the ranges".into())
        }
        Some(Some(error)) => (left_at, format!("{error}; {GUARD_IT}")),
        Some(None) => {
            let loss = budget.first_loss.take().or(left_at.zip(budget.missed.take()));
            // A schedule that declines a table has met nothing that could be put right.
            let Some((key, read)) = loss else { return };
            let why = unplanned(table, &key, &read);
            (Some(key), why)
        }
    };
    gave_up(site.origin, key.map(|key| (site.show)(&key)), &why);
}

/// After a plain call that was solved top-down.
pub(super) fn note_if_outside<S: Shape, V: Clone>(table: &ArrayTable<S, V>, key: &S::Key) {
    if table.written_shape().locate(key).is_some()
        || table.shape.cells() == 0
        || table.usage().states <= 1
    {
        return;
    }
    let (site, stray) = (table.site(), table.shape.stray(key).unwrap_or_default());
    let why = format!("{stray}; widen the range to hold the outermost call");
    gave_up(site.origin, Some((site.show)(key)), &why);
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

fn gave_up(origin: &'static Origin, key: Option<String>, why: &str) {
    let at = key.map(|key| format!(" at {key}")).unwrap_or_default();
    note(origin, Topic::DroppedSweep, &|| {
        format!("bottom_up gave up in {}{at}: {why}", origin.name)
    });
}
