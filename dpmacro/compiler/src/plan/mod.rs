//! Stage 3: how each table is laid out and filled, as a [`Plan`]. Later stages decide nothing.
//!
//! A plan decides speed alone. The runtime checks every read, whatever the plan says.

pub(crate) mod decisions;
mod order;
mod preloads;
mod reach;
mod schedule;
mod stencil;
#[cfg(test)]
mod tests;

use self::decisions::{Direction, Loop, Owner, Plan, Storage, TablePlan};
use self::schedule::Request;
use crate::analysis::key::ordered;
use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::types::{SIGNED, is_named};
use crate::target::Target;

pub(crate) fn make(recurrence: &Recurrence<'_>, target: &Target) -> Plan {
    let entry = recurrence.entry();
    let options = &entry.function.options;
    let needs_threads = options.parallel.is_some() && target.threads;
    let entry_table = |owner| match options.bottom_up {
        Some(_) => swept(recurrence, owner, target),
        None => top_down(entry, owner),
    };
    let others = recurrence.members[1..].iter().map(|member| top_down(member, owner_of(member)));
    Plan {
        members: [entry_table(owner_of(entry))].into_iter().chain(others).collect(),
        handle: options.handle.as_ref().map(|_| entry_table(Owner::Handle)),
        needs_threads,
    }
}

fn owner_of(member: &Member<'_>) -> Owner {
    if member.function.options.keep.is_some() { Owner::Thread } else { Owner::Call }
}

fn storage(member: &Member<'_>, is_deferred: bool) -> Storage {
    let options = &member.function.options;
    if options.ranges.is_empty() {
        return Storage::Hash;
    }
    Storage::Array { is_strict: options.strict.is_some(), is_deferred }
}

fn top_down(member: &Member<'_>, owner: Owner) -> TablePlan {
    let order = ordered(&member.keys, Vec::new(), 0..member.keys.len());
    let loops = order.into_iter().map(|key| Loop::over(&member.keys, key, false)).collect();
    TablePlan { loops, storage: storage(member, false), owner, sweep: None }
}

fn swept(recurrence: &Recurrence<'_>, owner: Owner, target: &Target) -> TablePlan {
    let (entry, calls) = (recurrence.entry(), &reach::of_calls(recurrence));
    let order = order::choose(&entry.keys, calls);
    let is_direct = recurrence.calls_from(0).all(|(callee, call)| callee == 0 && call.is_direct);
    let sweep = schedule::pick(&Request {
        entry,
        calls,
        order: &order,
        owner,
        has_tiles: target.tiles,
        wants_threads: entry.function.options.parallel.is_some() && target.threads,
        is_direct,
    });
    let storage = storage(entry, true);
    // A range from a signed `0` may have to stretch below it, to hold the outermost call.
    let loops = order.loops.iter().map(|&of| match of.direction {
        Direction::FromZero if is_named(&entry.keys[of.key].param.ty, &SIGNED) => {
            Loop { direction: Direction::Up, ..of }
        }
        _ => of,
    });
    TablePlan { loops: loops.collect(), storage, owner, sweep: Some(sweep) }
}
