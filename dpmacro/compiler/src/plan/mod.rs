//! Stage 3: how each table is laid out and filled, as a [`Plan`]. Later stages decide nothing.
//!
//! A plan decides speed alone. The runtime checks every read, whatever the plan says.

pub(crate) mod decisions;
mod lanes;
mod monotone;
mod narrowing;
mod order;
mod preloads;
mod reach;
mod schedule;
mod stencil;
#[cfg(test)]
mod tests;
mod variants;

use self::decisions::{
    Coupling, Cycles, Direction, Fronts, Guidance, LaneCount, Loop, Narrowing, Owner, Plan,
    Schedule, Storage, Sweep, TablePlan,
};
use self::monotone::Arrangement;
use self::order::Order;
use self::reach::Move;
use self::schedule::Request;
use crate::analysis::key::{Compared, Key, ordered};
use crate::analysis::recurrence::{Member, Recurrence};
use crate::input::Home;
use crate::input::types::{SIGNED, has_impl_trait, is_built_in, is_named, may_be_integers};
use crate::target::Target;

pub(crate) fn make(recurrence: &Recurrence<'_>, target: &Target) -> syn::Result<Plan> {
    let entry = recurrence.entry();
    let has_own_handle = entry.function.options.handle.is_some() && recurrence.home != Home::Block;
    let needs_threads = wants_threads(recurrence, target);
    let guided = monotone::arrange(recurrence)?;
    let is_swept = recurrence.tabled().any(|member| member.function.options.bottom_up.is_some());
    let entry_table = |owner| {
        if is_swept {
            swept(recurrence, guided.as_ref(), owner, target)
        } else {
            skipping_bases(recurrence, entry, owner, target)
        }
    };
    let others = recurrence.members[1..]
        .iter()
        .map(|member| skipping_bases(recurrence, member, owner_of(recurrence, member), target));
    Ok(Plan {
        members: [entry_table(owner_of(recurrence, entry))].into_iter().chain(others).collect(),
        handle: has_own_handle.then(|| entry_table(Owner::Handle)),
        needs_threads,
        cycles: cycles(recurrence),
    })
}

fn cycles(recurrence: &Recurrence<'_>) -> Cycles {
    let entry = recurrence.entry();
    let is_top_down = recurrence.bottom_up().is_none() && recurrence.markers().next().is_none();
    let carries = recurrence.annotated().any(|member| member.carried().is_some());
    match entry.function.options.cycles {
        Some(_) if !recurrence.has_tables_apart() && !carries => Cycles::Alone,
        Some(_) => Cycles::Joint,
        None if is_top_down && recurrence.may_have_guard() => Cycles::Guarded,
        None => Cycles::Fail,
    }
}

fn owner_of(recurrence: &Recurrence<'_>, member: &Member<'_>) -> Owner {
    match member.function.options.keep {
        _ if recurrence.home == Home::Block => Owner::Binding,
        Some(_) => Owner::Thread,
        None => Owner::Call,
    }
}

fn storage(member: &Member<'_>, is_deferred: bool) -> Storage {
    let options = &member.function.options;
    if options.ranges.is_empty() {
        let is_by_value =
            |key: &Key| matches!(&key.compared, Compared::ByValue(ty) if may_be_integers(ty));
        return Storage::Hash {
            may_learn: !member.keys.is_empty() && member.keys.iter().all(is_by_value),
        };
    }
    Storage::Array { is_strict: options.strict.is_some(), is_deferred }
}

fn top_down(member: &Member<'_>, owner: Owner) -> TablePlan {
    let order = ordered(&member.keys, Vec::new(), 0..member.keys.len());
    let loops = order.into_iter().map(|key| Loop::over(&member.keys, key, false)).collect();
    let (options, is_held) =
        (&member.function.options, matches!(owner, Owner::Handle | Owner::Binding));
    TablePlan {
        loops,
        storage: storage(member, false),
        narrowing: Narrowing::default(),
        row_reach: None,
        owner,
        is_shown: is_held && options.handle.is_some(),
        is_traced: is_held && options.steps.is_some(),
        skips_bases: false,
        is_shallow: false,
        sweep: None,
        coupling: None,
        lanes: None,
    }
}

/// Top-down. A handle shows every state, and `strict` checks every key. With ranges it seldom matters, and a bundle saves the bytes.
fn skipping_bases(
    recurrence: &Recurrence<'_>,
    member: &Member<'_>,
    owner: Owner,
    target: &Target,
) -> TablePlan {
    let (options, plan) = (&member.function.options, top_down(member, owner));
    let skips_bases = member.found.bases.is_some()
        && (target.is_library() || options.ranges.is_empty())
        && !(plan.is_shown || options.strict.is_some() || recurrence.shares_table(member))
        && !has_impl_trait(&member.function.result)
        && !member.keys.iter().any(|key| has_impl_trait(&key.param.ty));
    TablePlan { skips_bases, is_shallow: plan.is_traced && is_shallow(recurrence), ..plan }
}

/// Whether no body can run code of the user's. A method's name tells that only if the body can reach no type of theirs.
fn is_shallow(recurrence: &Recurrence<'_>) -> bool {
    let Recurrence { members, in_table, .. } = recurrence;
    members.len() == in_table.len()
        && members.iter().all(|Member { function, found, .. }| {
            !found.may_be_deep
                && function
                    .params
                    .iter()
                    .map(|param| &param.ty)
                    .chain([&function.result])
                    .all(is_built_in)
                && found.free_lists.is_empty()
                && found.read_locals.is_empty()
        })
}

fn swept(
    recurrence: &Recurrence<'_>,
    guided: Option<&Arrangement>,
    owner: Owner,
    target: &Target,
) -> TablePlan {
    let calls = reach::of_calls(recurrence);
    let mut narrowing = narrowing::of(recurrence, &calls, wants_threads(recurrence, target));
    narrowing.interval.take_if(|_| guided.is_some_and(|guided| guided.guidance != Guidance::Knuth));
    let given = (recurrence, guided, &narrowing);
    let by_states = sweep_over(given, &calls, &[], owner, target);
    let (lanes, count) = if recurrence.is_coupled() {
        (Vec::new(), LaneCount::Members(recurrence.in_table.len()))
    } else if let Some(keys) =
        lanes::finite_keys(recurrence, target.bundle().map(|bundle| &*bundle.enums))
            .filter(|_| guided.is_none())
    {
        (keys, LaneCount::Values)
    } else {
        return by_states;
    };
    let calls: Vec<_> = calls.into_iter().map(|call| call.without(&lanes)).collect();
    let mut in_cell = lanes::of(recurrence, &lanes, &calls);
    let (within, across): (Vec<_>, Vec<_>) = calls.into_iter().partition(Move::is_still);
    let mut by_cells = sweep_over(given, &across, &lanes, owner, target);
    if let Some(Sweep { schedule: Schedule::Layers { may_stray, .. }, .. }) = &mut by_cells.sweep {
        lanes::fit_strays(&mut in_cell, may_stray, recurrence.in_table.len().max(2), &across);
    }
    let (is_group, is_needed) = (recurrence.is_coupled(), !within.is_empty());
    // Layers are faster with each value of a `Finite` key in a row of its own.
    let is_better = match by_cells.sweep.as_ref().map(|sweep| &sweep.schedule) {
        Some(Schedule::InPlace) => {
            return if is_group { by_cells } else { by_states };
        }
        Some(Schedule::Window { .. }) => true,
        Some(Schedule::Stencil(stencil)) => stencil.fronts != Fronts::Rows,
        _ => false,
    };
    if !(is_group || is_needed || is_better) {
        return by_states;
    }
    let sweep = by_states.sweep.filter(|_| !is_group && target.is_library());
    let by_cells = TablePlan { lanes: Some(in_cell), ..by_cells };
    let loops = if is_group { by_cells.loops.clone() } else { by_states.loops };
    TablePlan {
        loops,
        sweep,
        coupling: Some(Box::new(Coupling { cells: by_cells, count })),
        ..by_states
    }
}

/// A sweep over all the keys but `lanes`, which `calls` must leave alone.
fn sweep_over(
    (recurrence, guided, narrowing): (&Recurrence<'_>, Option<&Arrangement>, &Narrowing),
    calls: &[Move<'_>],
    lanes: &[usize],
    owner: Owner,
    target: &Target,
) -> TablePlan {
    let entry = recurrence.entry();
    let mut order = guided.map_or_else(
        || order::choose(&entry.keys, calls, &|key| recurrence.grows_downwards(key)),
        |guided| Order { loops: guided.loops.clone(), unserved: None },
    );
    order.loops.retain(|of| !lanes.contains(&of.key));
    for at in 0..order.loops.len() {
        let of = order.loops[at];
        if of.direction == Direction::FromZero && narrowing.raises_start(&order.loops, of.key) {
            order.loops[at].direction = Direction::Up;
        }
    }
    let mut made = recurrence.in_table.iter().flat_map(|&place| recurrence.calls_from(place));
    let mut sweep = schedule::pick(&Request {
        recurrence,
        calls,
        order: &order,
        narrowing,
        guidance: guided.map(|guided| guided.guidance),
        owner,
        may_checkpoint: matches!(owner, Owner::Handle | Owner::Binding),
        wants_threads: wants_threads(recurrence, target),
        is_direct: made
            .all(|(callee, call)| recurrence.in_table.contains(&callee) && call.is_direct),
    });
    if let Schedule::Stencil(found) = &mut sweep.schedule {
        let has_lanes = !lanes.is_empty() || recurrence.is_coupled();
        found.is_split = target.is_library()
            && found.fronts == Fronts::Diagonals
            && (has_lanes || stencil::has_like_fields(recurrence));
    }
    let may_turn = target.is_library()
        && !sweep.is_threaded
        && matches!(sweep.schedule, Schedule::NestedLoops | Schedule::Layers { .. })
        && recurrence.markers().next().is_none()
        && narrowing.interval.is_none()
        && entry.keys.iter().all(|key| key.over.is_empty());
    let loops = order.loops.iter().enumerate().map(|(at, &of)| match of.direction {
        _ if may_turn
            && at > 0
            && entry.keys[of.key].range.is_some()
            && order::is_guessed(&order.loops, at, calls) =>
        {
            Loop { direction: Direction::Unknown, ..of }
        }
        // A range from a signed `0` may have to stretch below it, to hold the outermost call.
        Direction::FromZero if is_named(&entry.keys[of.key].param.ty, &SIGNED) => {
            Loop { direction: Direction::Up, ..of }
        }
        _ => of,
    });
    TablePlan {
        loops: loops.collect(),
        storage: storage(entry, true),
        narrowing: narrowing.clone(),
        row_reach: guided.map(|guided| guided.row_reach),
        is_shallow: is_shallow(recurrence),
        sweep: Some(sweep),
        ..top_down(entry, owner)
    }
}

fn wants_threads(recurrence: &Recurrence<'_>, target: &Target) -> bool {
    target.is_library()
        && recurrence.tabled().any(|member| member.function.options.parallel.is_some())
}
