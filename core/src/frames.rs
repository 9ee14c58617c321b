//! The chain of states being computed, which failures are reported from.
//!
//! Each link lives in the stack frame of the call that computes it, so keeping the chain costs a
//! few stores, and a report needs no unwinding and works under `panic = "abort"`.

use std::iter::successors;

/// The states shown at each end of a long path.
const SHOWN: usize = 4;

/// A table, as far as a report needs it.
pub(crate) trait Describe {
    fn function(&self) -> &'static str;
    fn describe(&self, cell: usize) -> String;

    fn is_in_ranges(&self) -> bool {
        false
    }

    /// Without the vtable, of which a type may have several copies.
    fn id(&self, cell: usize) -> StateId {
        (std::ptr::from_ref(self).addr(), cell as u64)
    }
}

/// A table's address, and a number that tells its running states apart.
pub(crate) type StateId = (usize, u64);

/// A state whose body is running.
pub struct Frame<'a> {
    pub(crate) caller: Caller<'a>,
    pub(crate) table: &'a dyn Describe,
    pub(crate) cell: usize,
}

/// The state that makes a call, or `None` for the outermost call.
pub type Caller<'a> = Option<&'a Frame<'a>>;

fn frames(latest: Caller<'_>) -> impl Iterator<Item = &Frame<'_>> {
    successors(latest, |frame| frame.caller)
}

impl Frame<'_> {
    /// How many of its callers lie between this state and an earlier run of it.
    pub(crate) fn distance_to_itself(&self) -> Option<usize> {
        let own = self.id();
        frames(self.caller).position(|frame| frame.id() == own)
    }

    pub(crate) fn id(&self) -> StateId {
        self.table.id(self.cell)
    }

    /// The path from this state, which is already running, back to itself; and what to do about it.
    pub(crate) fn cycle(&self) -> String {
        let path = match self.distance_to_itself() {
            Some(between) => path(Some(self), between + 2),
            // A kept table was entered again through a call that the macro did not see.
            None => format!("{0} -> ... -> {0}", path(Some(self), 1)),
        };
        path + "; if it is meant to loop, add `fixpoint = START` or `on_cycle = RESULT`"
    }
}

/// Whether the recursion has long had keys that no array holds, as after a missed base case.
pub(crate) fn has_left_ranges(latest: Caller<'_>) -> bool {
    const LOOKED_AT: usize = 4096;
    let outside = frames(latest).take(LOOKED_AT).filter(|at| !at.table.is_in_ranges());
    outside.count() > LOOKED_AT / 2
}

/// The last few states that led to `latest`.
pub(crate) fn latest_keys(latest: Caller<'_>) -> String {
    path(latest, SHOWN)
}

/// The `len` states up to `latest`, oldest first, without the middle if they are many.
fn path(latest: Caller<'_>, len: usize) -> String {
    let function = latest.map(|frame| frame.table.function());
    let mixed = frames(latest).take(len).any(|frame| Some(frame.table.function()) != function);
    let hidden = if len > 2 * SHOWN + 2 { SHOWN..len - SHOWN } else { 0..0 };
    let mut parts = Vec::new();
    for (at, frame) in frames(latest).take(len).enumerate() {
        if !hidden.contains(&at) {
            let keys = frame.table.describe(frame.cell);
            parts.push(if mixed { format!("{}({keys})", frame.table.function()) } else { keys });
        } else if at == SHOWN {
            parts.push(format!("... ({} more)", hidden.len()));
        }
    }
    parts.reverse();
    parts.join(" -> ")
}
